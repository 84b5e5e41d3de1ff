// Places on the map, as the compiled JSON defines them.

import { range } from "../sea.js";

/** @import {Answer, Point, Sea, System} from "./types.js" */
/** @typedef {Point & {width: number, height: number}} Box */

/** @type {Record<string, Point>} */
export const HEADINGS = {
  north: { x: 0, y: -1 },
  west: { x: -1, y: 0 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
};

/**
 * The cell of a boat, a choice or an announcement, if it has one.
 * @param {{x?: number | null, y?: number | null} | null} [thing]
 * @returns {Point | null}
 */
export const pointOf = (thing) =>
  thing?.x == null || thing.y == null ? null : { x: thing.x, y: thing.y };

/** @type {(from: Point, direction: string, distance?: number) => Point} */
export const ahead = ({ x, y }, direction, distance = 1) => ({
  x: x + HEADINGS[direction].x * distance,
  y: y + HEADINGS[direction].y * distance,
});

/** @type {(one: Point | null, other: Point | null) => boolean} */
export const isSame = (one, other) => !!one && one.x === other?.x && one.y === other.y;

/** @type {(box: Box, point: Point) => boolean} */
export const holds = (box, { x, y }) =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** @type {(map: Sea, point: Point) => boolean} */
export const isWater = (map, { x, y }) => map.rows[y]?.[x] === ".";

/** @type {(map: Sea, point: Point) => number} */
export const indexOf = (map, { x, y }) => y * map.width + x;

/** @type {(map: Sea, point: Point) => string} */
export const nameOf = (map, { x, y }) => map.column_labels[x] + map.row_labels[y];

/** @type {(map: Sea, name: string) => Point} */
export const pointNamed = (map, name) => ({
  x: map.column_labels.indexOf(name.replace(/\d+/, "")),
  y: map.row_labels.indexOf(name.replace(/\D+/, "")),
});

/** @type {(map: Sea, point: Point) => string} */
export const sectorAt = (map, point) =>
  map.sectors.find(({ bounds }) => holds(bounds, point))?.id ?? "";

/** @type {(map: Sea, answer: Answer) => Box} */
export function boxOf(map, { kind, label }) {
  const whole = { x: 0, y: 0, width: map.width, height: map.height };
  if (kind === "row") return { ...whole, y: map.row_labels.indexOf(label), height: 1 };
  if (kind === "column") return { ...whole, x: map.column_labels.indexOf(label), width: 1 };
  return map.sectors.find(({ id }) => id === label)?.bounds ?? whole;
}

/** @type {(map: Sea, sector?: string | number) => Box} */
export const sectorBox = (map, sector) => boxOf(map, { kind: "sector", label: String(sector) });

/**
 * The cells that one explosion hits. Whose mines it sets off is a secret.
 * @param {Sea} map
 * @param {System} weapon
 * @param {Point} centre
 */
export function blastOf(map, { blast, radius }, centre) {
  const direct = [centre];
  const indirect = [];
  if (blast === "cross") {
    for (const direction of Object.keys(HEADINGS))
      for (let far = 1; isWater(map, ahead(centre, direction, far)); far++)
        direct.push(ahead(centre, direction, far));
  } else {
    const offsets = range(2 * (radius ?? 0) + 1).map((n) => n - (radius ?? 0));
    for (const down of offsets)
      for (const across of offsets)
        if (down || across) indirect.push({ x: centre.x + across, y: centre.y + down });
  }
  /** @param {Point[]} cells */
  const wet = (cells) => cells.filter((cell) => isWater(map, cell));
  return { direct: wet(direct), indirect: wet(indirect) };
}
