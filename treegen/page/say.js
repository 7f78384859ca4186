// Words and numbers in the game's language: the twin of wording.py. The HTML must have
// <script id="wording" type="application/json"> with the data of its `for_scripts`.

const { language, messages, forms } = JSON.parse(
  document.getElementById("wording")?.textContent ?? "",
);

export const LANGUAGE = language;

// A format is slow to make, and a list may have thousands of figures.
const formats = new Map();
function formatted(value, style, decimals) {
  const key = style + decimals;
  const options = { style, minimumFractionDigits: decimals, useGrouping: true };
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(language, options));
  return formats.get(key).format(value);
}

export const figure = (value, decimals = 0) =>
  formatted(Number(value.toFixed(decimals)), "decimal", decimals);

export const percent = (share, decimals = 0) =>
  formatted(Number((100 * share).toFixed(decimals)) / 100, "percent", decimals);

// A value that is a number is shown as a whole figure.
const filled = (text, values) =>
  text.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? figure(values[name]) : values[name],
  );

// The messages must be written out in the call, where docs/catalogues.py finds them.
export const say = (message, values = {}) => filled(messages[message] || message, values);

// The message that suits the count, which fills its {count}.
export function sayCount(one, many, count, values = {}) {
  const form = forms[count < forms.length ? count : 100 + (count % 100)];
  return filled(messages[one]?.[form] || (count === 1 ? one : many), { count, ...values });
}
