// The things that lie on a chart, in units of one cell. The palette draws them too.

import { h } from "./dom.js";

const BEARINGS = { north: 0, east: 90, south: 180, west: 270 };
const MARKER_COLOURS = 6;

export const cellAt = (map, index) => [index % map.width, Math.floor(index / map.width)];

export const placed = ([x, y], attributes, ...content) =>
  h("g", { ...attributes, transform: `translate(${x + 0.5} ${y + 0.5})` }, content);

export function squares(map, indices, attributes, inset = 0) {
  const side = 1 - 2 * inset;
  const square = ([x, y]) => `M${x + inset} ${y + inset}h${side}v${side}h${-side}z`;
  return h("path", {
    ...attributes,
    d: indices.map((index) => square(cellAt(map, index))).join(""),
  });
}

/** Scaled down from a large font, since browsers round or enlarge one of less than a pixel. */
export const label = (text, size, x = 0, y = 0) =>
  h("text", { transform: `translate(${x} ${y}) scale(${size / 100})` }, text);

/** An uneven ring around a place, always the same one, so that coasts hold still. */
function knoll(x, y, reach) {
  const chance = (salt) => Math.abs(Math.sin(x * 12.9 + y * 78.2 + salt) * 43758.5) % 1;
  const corners = [1, 2, 3, 4, 5].map((corner) => {
    const angle = 2 * Math.PI * (chance(0) + corner / 5);
    const along = (centre, share) => centre + 0.5 + reach * (0.5 + chance(corner) / 2) * share;
    return `${along(x, Math.cos(angle)).toFixed(2)} ${along(y, Math.sin(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}z`;
}

/** One skeleton, stroked thick and round several times: shallows, beach, land and hills. */
export function islands(map, indices) {
  const land = new Set(indices);
  let d = "";
  for (const index of land) {
    const [x, y] = cellAt(map, index);
    const east = x + 1 < map.width && land.has(index + 1);
    const south = land.has(index + map.width);
    const centre = `M${x + 0.5} ${y + 0.5}`;
    d += knoll(x, y, 0.21);
    if (east) d += `${centre}h1${knoll(x + 0.5, y, 0.15)}`;
    if (south) d += `${centre}v1${knoll(x, y + 0.5, 0.15)}`;
    if (east && south && land.has(index + map.width + 1)) d += `${centre}h1v1h-1z`;
  }
  const layers = ["shallows", "beach", "land", "hills"];
  return h(
    "g",
    { class: "islands" },
    layers.map((layer) => h("path", { class: layer, d })),
  );
}

/** `rank` is its place among the scenario's markers, and picks its colour. */
export function markerSign(marker, rank) {
  const letter = marker.glyph ?? marker.id[0].toUpperCase();
  const turn = BEARINGS[marker.push];
  let sign = label(letter, 0.4);
  if (turn !== undefined)
    sign = h("path", { d: "M0 .17V-.17M-.14-.03 0-.17.14-.03", transform: `rotate(${turn})` });
  else if (letter === "*") sign = h("path", { d: "M0 .17V-.17M-.15-.085.15.085M-.15.085.15-.085" });
  else if (letter === "o") sign = h("circle", { r: 0.13 });
  return h(
    "g",
    { class: `marker colour-${rank % MARKER_COLOURS}` },
    // One that blocks fills its cell, so that a row of them reads as a wall.
    marker.blocks
      ? h("rect", { class: "disc", x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.08 })
      : h("circle", { class: "disc", r: 0.33 }),
    sign,
  );
}

export const boat = () =>
  h("path", {
    class: "boat",
    d: "M-.3-.08h.2v-.16h.08v-.1h.04v.1h.1l.03.16h.13a.17.15 0 0 1 0 .3h-.5l-.14-.09-.1.09v-.3l.1.09z",
  });

// A submarine from the side, so that no marker's disc is taken for it.
const HULL = "M-.2-.2h.08v-.17h.24v.17h.12a.25.23 0 0 1 0 .46h-.44l-.17-.13-.12.13v-.46l.12.13z";

export const token = (letter) => [
  h("path", { d: HULL }),
  h("text", { transform: "translate(.03 .03) scale(.0038)" }, letter),
];

export const mine = (letter) =>
  h(
    "g",
    { class: "mine" },
    h("path", { d: "M0-.4V.4M-.4 0H.4M-.28-.28l.56.56M-.28.28l.56-.56" }),
    h("circle", { r: 0.28 }),
    label(letter, 0.4),
  );

export const sight = () =>
  h(
    "g",
    { class: "sight" },
    h("circle", { r: 0.38 }),
    h("path", { d: "M0-.52v.2M0 .52v-.2M-.52 0h.2M.52 0h-.2" }),
  );

export const waves = () =>
  h("path", { class: "waves", d: "M-.3-.1q.1-.12.2 0t.2 0 .2 0M-.3.12q.1-.12.2 0t.2 0 .2 0" });

export const swatch = (content) =>
  h(
    "svg",
    { class: "swatch", viewBox: "0 0 1 1", "aria-hidden": true },
    placed([0, 0], {}, content),
  );

export const islandSwatch = () =>
  swatch(h("g", { transform: "scale(.75) translate(-.5 -.5)" }, islands({ width: 1 }, [0])));
