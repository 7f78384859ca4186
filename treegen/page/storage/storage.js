// The browser's storage, apart for each address. It may be switched off or full, and anyone may
// have written it, so whoever reads a value checks it.

import { PATH, UNMENDED_PATH } from "./address.js";

const SITE_KEY = `treegen ${PATH.replace(/index\.html$/, "")}`;

const keyOf = (name) => (name ? `${SITE_KEY} ${name}` : SITE_KEY);

// Up to version 0.4.0, the address was not mended, and its storage went by the path as it was.
function moveFrom(oldKey) {
  for (const area of [localStorage, sessionStorage]) {
    for (const key of Object.keys(area).filter((each) => `${each} `.startsWith(`${oldKey} `))) {
      const newKey = SITE_KEY + key.slice(oldKey.length);
      if (area.getItem(newKey) !== null) continue;
      area.setItem(newKey, area[key]);
      area.removeItem(key);
    }
  }
}

try {
  if (UNMENDED_PATH) moveFrom(`treegen ${UNMENDED_PATH}`);
} catch {
  // There is no storage, or no room in it.
}

/** @param {"localStorage" | "sessionStorage"} area */
export function stored(name, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes it. Returns whether it was kept. @param {"localStorage" | "sessionStorage"} area */
export function store(name, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(keyOf(name));
    else window[area].setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
