// The signs of the Engineer's sheet, for the studio's form and for Play.

import { h } from "./dom.js";

/**
 * As on the printed sheet, shape alone tells them apart.
 * @type {Record<string, string>}
 */
const SHAPES = {
  red: "M12 3 22 20H2z",
  green: "M12 3a9 9 0 1 0 .01 0zm0 5a4 4 0 1 1-.01 0z",
  yellow: "M4 4h16v16H4z",
  radiation:
    "M12 10a2 2 0 1 0 .01 0zM10.3 15 7 20.7a10 10 0 0 0 10 0L13.7 15zM8.5 12H2a10 10 0 0 1 5-8.7L10.3 9zM15.5 12H22a10 10 0 0 0-5-8.7L13.7 9z",
};

/** @param {string} kind */
export const sign = (kind) =>
  h(
    "svg",
    { class: `sign ${kind}`, viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: SHAPES[kind] }),
  );

/**
 * The class that gives a circuit its colour.
 * @param {number} index
 */
export const wireColour = (index) => `wire-${index % 6}`;

/**
 * @param {string} letter
 * @param {number} index The circuit's.
 */
export const badge = (letter, index) => h("i", { class: `wire ${wireColour(index)}` }, letter);
