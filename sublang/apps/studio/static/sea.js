// What every chart shows, in the studio and in Play: its paper, and the islands and markers on it.

import { h, remembered } from "./dom.js";
import { cellAt, islands, label, markerSign, placed } from "./shapes.js";

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/**
 * @param {number} width
 * @param {number} height
 * @param {number} across The width of a sector.
 * @param {number} down Its height.
 */
function drawPaper(width, height, across, down) {
  /** @type {(xStep: number, yStep: number) => string} */
  const lines = (xStep, yStep) =>
    range(Math.ceil(width / xStep))
      .slice(1)
      .map((n) => `M${n * xStep} 0v${height}`)
      .join("") +
    range(Math.ceil(height / yStep))
      .slice(1)
      .map((n) => `M0 ${n * yStep}h${width}`)
      .join("");
  const perRow = Math.ceil(width / across);
  /** @param {number} n */
  const sectorNumber = (n) =>
    label(
      n + 1,
      Math.min(across, down) * 0.55,
      ((n % perRow) + 0.5) * across,
      (Math.floor(n / perRow) + 0.5) * down,
    );
  return h(
    "g",
    {},
    h("g", { class: "sector-numbers" }, range(perRow * Math.ceil(height / down)).map(sectorNumber)),
    h("path", { class: "cell-lines", d: lines(1, 1) }),
    h("path", { class: "sector-lines", d: lines(across, down) }),
    h("path", {
      class: "dots",
      d: range(height)
        .map((y) => `M.5 ${y + 0.5}H${width}`)
        .join(""),
    }),
  );
}

/**
 * Two layers: the markers that block, which fill their cells, and the islands and other markers.
 * @param {{width: number, markers: {id: string, blocks?: boolean}[]}} map
 * @param {{land: Iterable<number>, marks: Map<string, Iterable<number>>}} cells By their indices.
 */
function drawContents(map, { land, marks }) {
  /** @type {Map<number, object[]>[]} */
  const [walls, stacks] = [new Map(), new Map()];
  map.markers.forEach((marker, rank) => {
    const sign = markerSign(marker, rank);
    for (const index of marks.get(marker.id) ?? []) {
      const layer = marker.blocks && !walls.has(index) ? walls : stacks;
      layer.set(index, [...(layer.get(index) ?? []), sign]);
    }
  });
  /** @type {(sign: object, rank: number, stack: object[]) => object} */
  const fanned = (sign, rank, { length }) =>
    h(
      "g",
      { transform: `scale(.68) translate(${Array(2).fill(0.56 * (rank / (length - 1) - 0.5))})` },
      sign,
    );
  /** @type {(index: number, content: unknown) => object} */
  const on = (index, content) => {
    const [x, y] = cellAt(map, index);
    return placed([x, y], {}, content);
  };
  /** @type {(index: number, signs: object[]) => unknown} */
  const arranged = (index, signs) => {
    const all = signs.length > 1 ? signs.map(fanned) : signs;
    return walls.has(index) ? h("g", { transform: "translate(.3 -.3) scale(.55)" }, all) : all;
  };
  return [
    [...walls].map(([index, signs]) => on(index, signs)),
    [islands(map, land), [...stacks].map(([index, signs]) => on(index, arranged(index, signs)))],
  ].map((layer) => h("g", {}, layer));
}

/** @type {typeof drawPaper} */
export const paper = remembered(drawPaper);

/** @type {typeof drawContents} */
export const contents = remembered(drawContents);
