// The browser's storage, apart for each address. It may be switched off or full, and anyone may
// have written it, so whoever reads a value checks it.

const SITE_KEY = `treegen ${location.pathname.replace(/index\.html$/, "")}`;

const keyOf = (name) => (name ? `${SITE_KEY} ${name}` : SITE_KEY);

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
