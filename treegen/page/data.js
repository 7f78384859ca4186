// What Python packed into the page (see packing.py).

import { casing } from "./game/rules.js";

export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const letters = casing(data.alphabet);
export const upper = letters.upper;
export const lower = letters.lower;

/** @type {number} */
export const LENGTH = [...data.plans[0].roster.words[0]].length;
export const ALL_GREY = "B".repeat(LENGTH);
export const ALL_GREEN = "G".repeat(LENGTH);
export const isPattern = (text) => /^[GYB]+$/.test(text) && text.length === LENGTH;
