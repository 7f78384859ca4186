// Words reach the page only as text, never as markup.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Live regions speak whenever their text is set, so set it only when it differs.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Not `disabled`, which would drop the keyboard's place on the page.
export const setEnabled = (id, isEnabled) => byId(id).setAttribute("aria-disabled", !isEnabled);
export const isEnabled = (id) => byId(id).getAttribute("aria-disabled") !== "true";

const drawn = new Map();

// For what is slow to draw, or would upset the player's scrolling or focus if drawn again.
export function whenChanged(name, values, redraw) {
  const key = JSON.stringify(values);
  if (drawn.get(name) !== key) redraw();
  drawn.set(name, key);
}
