// The chart in its frame: the studio's sea under the game's layers, with rulers and a zoom.

import { iconButton } from "../controls.js";
import { byId, classes, h, remembered } from "../dom.js";
import { contents, paper } from "../sea.js";
import { say } from "../words.js";
import { adviceButton } from "./advice.js";
import { blockerOn } from "./blocking.js";
import { alarm, effectsLayer } from "./effects.js";
import { indexOf, isSame, isWater, nameOf, pointOf, sectorAt } from "./geometry.js";
import { aimLayer, beliefLayer, boatLayer, partnersLayer, reachLayer } from "./layers.js";
import { chartHandlers } from "./pointing.js";
import { changed, state } from "./state.js";
import { tracingLayer } from "./tracing.js";

/** @import {Cell, Point, Post, Sea} from "./types.js" */

const [LEAST_CELL, MOST_CELL, ZOOM_STEP] = [18, 72, 1.4];

/** @type {(map: Sea, cells: Point[]) => number[]} */
const indices = (map, cells) => cells.map((cell) => indexOf(map, cell));

/** The same value for the same cells, so that a large sea is not drawn again at every step. */
const lying = remembered((/** @type {Sea} */ map, /** @type {string} */ marks) => ({
  land: indices(map, map.islands),
  marks: new Map(JSON.parse(marks)),
}));

/**
 * The cells of each marker: as given, or else as at the start.
 * @type {(map: Sea, now?: Record<string, Cell[]>) => Map<string, Iterable<number>>}
 */
export const marksOf = (map, now) =>
  new Map(map.markers.map(({ id, cells }) => [id, indices(map, now?.[id] ?? cells)]));

/**
 * @param {Sea} map
 * @param {Map<string, Iterable<number>>} marks
 * @param {{under?: unknown[], over?: unknown[], attributes?: object, least?: number}} [layers]
 */
export function framedChart(map, marks, { under = [], over = [], attributes, least = 0 } = {}) {
  const { width, height } = map.sectors[0].bounds;
  const written = JSON.stringify([...marks].map(([id, cells]) => [id, [...cells]]));
  const [walls, things] = contents(map, lying(map, written));
  const sea = [paper(map.width, map.height, width, height), walls, ...under, things];
  /** @type {(look: string, labels: string[], lit?: number) => object} */
  const ruler = (look, labels, lit) =>
    h(
      "div",
      { class: look, "aria-hidden": true },
      labels.map((text, index) => h("span", { class: classes(index === lit && "lit") }, text)),
    );
  return h(
    "div",
    { id: "pane" },
    h(
      "div",
      {
        class: "plate",
        style: `--columns: ${map.width}; --rows: ${map.height}; --least: ${least}px`,
      },
      ruler("letters", map.column_labels, state.cursor?.x),
      ruler("numbers", map.row_labels, state.cursor?.y),
      h(
        "svg",
        {
          id: "chart",
          viewBox: `0 0 ${map.width} ${map.height}`,
          role: "img",
          "aria-label": `${say("Map")}, ${map.width}×${map.height}`,
          ...attributes,
        },
        [...sea, ...over].map((layer) => h("g", { "aria-hidden": true }, layer)),
      ),
    ),
  );
}

/** @param {Post} post */
function readout(post) {
  const { view, words } = post;
  const { map } = post.mode;
  const point = state.cursor ?? pointOf(view.boat);
  if (!point) return null;
  const markers = Object.keys(view.markers).filter((id) =>
    view.markers[id].some((cell) => isSame(cell, point)),
  );
  const number = sectorAt(map, point);
  const facts = [
    isSame(point, pointOf(view.boat)) && say("Your boat"),
    say("sector {number}", { number }),
    !isWater(map, point) && say("Island"),
    ...markers.map((id) => words.markers[id].name),
    blockerOn(post, point) && say("blocked"),
  ];
  return [h("b", {}, nameOf(map, point)), " ", facts.filter(Boolean).join(" · ")];
}

/** @type {(map: Sea, steps: number) => void} */
export function zoomBy(map, steps) {
  const cell = (byId("chart")?.getBoundingClientRect().width ?? 0) / map.width;
  changed({ zoom: Math.min(cell * ZOOM_STEP ** steps, MOST_CELL) });
}

/** @param {Post} post */
export function captainsChart(post) {
  const { map } = post.mode;
  const { cursor } = state;
  const attributes = {
    class: classes(state.traced && "traced"),
    role: "application",
    tabindex: 0,
    "aria-describedby": "prompt",
    ...chartHandlers(post),
  };
  return [
    framedChart(map, marksOf(map, post.view.markers), {
      under: [beliefLayer(post), reachLayer(post)],
      over: [
        effectsLayer(post),
        aimLayer(post),
        partnersLayer(post),
        boatLayer(post),
        tracingLayer(post),
        cursor && h("rect", { class: "cursor", ...cursor, width: 1, height: 1, rx: 0.14 }),
      ],
      attributes,
      least: state.zoom ?? LEAST_CELL,
    }),
    h(
      "div",
      { class: "chart-foot", "data-repeats": true },
      h("p", { id: "place", "aria-live": "polite" }, readout(post)),
      adviceButton(post),
      iconButton("minus", say("Zoom out (−)"), { id: "zoom-out", onclick: () => zoomBy(map, -1) }),
      iconButton("plus", say("Zoom in (+)"), { id: "zoom-in", onclick: () => zoomBy(map, 1) }),
    ),
    alarm(post),
  ];
}

let followed = "";

/**
 * Scrolls a chart that is larger than its frame to the boat, or to the aim, when that has moved.
 * @param {Post | null} post
 */
export function followOnChart(post) {
  const point = post && (pointOf(state.plan?.choice) ?? pointOf(post.view.boat));
  const [key, pane, chart] = [JSON.stringify([point, state.zoom]), byId("pane"), byId("chart")];
  if (key === followed) return;
  followed = key;
  if (!post || !point || !pane || !chart) return;
  const [frame, drawn] = [pane.getBoundingClientRect(), chart.getBoundingClientRect()];
  const cell = drawn.width / post.mode.map.width;
  /** @type {(offset: number, side: number) => number} */
  const toMiddle = (offset, side) =>
    offset < 3 * cell || offset > side - 2 * cell ? offset - side / 2 : 0;
  pane.scrollBy(
    toMiddle(drawn.left - frame.left + (point.x + 0.5) * cell, frame.width),
    toMiddle(drawn.top - frame.top + (point.y + 0.5) * cell, frame.height),
  );
}
