// What Python packed into the page (see packing.py).

import { casing } from "./rules.js";

export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const letters = casing(data.alphabet);
export const upper = letters.upper;
export const lower = letters.lower;
