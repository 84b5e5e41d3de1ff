// How large the chart is drawn, and which part of it is in sight. The browser does the scrolling.

import { iconButton } from "./controls.js";
import { byId, classes, h } from "./dom.js";
import { changed, state } from "./state.js";
import { say } from "./words.js";

export const ZOOM_STEP = 1.5;

const RULER_PX = 24;
const RIM_PX = 8; // In the east and south.
const LARGEST_CELL_PX = 96;
const LABEL_PX = 19;

const [sea, porthole, plot] = ["sea", "porthole", "plot"].map(byId);
let extent = { width: 1, height: 1 }; // Of what is shown, in cells.
let room = { width: 0, height: 0 };
let zoom = 1; // At 1 all of it is in sight.

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

const fittingCell = ({ width, height }) =>
  Math.max(Math.min(room.width / width, room.height / height), 1);

const mostZoom = () => Math.max(LARGEST_CELL_PX / fittingCell(extent), 2);

export const cellPixels = () => fittingCell(extent) * zoom;

function layOut() {
  zoom = clamp(zoom, 1, mostZoom());
  const lengths = { cell: cellPixels(), ruler: RULER_PX, rim: RIM_PX };
  for (const [name, pixels] of Object.entries(lengths))
    sea.style.setProperty(`--${name}`, `${pixels}px`);
  plot.style.width = `${extent.width * cellPixels()}px`;
  plot.style.height = `${extent.height * cellPixels()}px`;
  // Or a scroll bar would stay only because of the room that the other one takes.
  porthole.style.overflow = zoom > 1 ? "auto" : "hidden";
}

new ResizeObserver(([{ contentRect }]) => {
  const frame = RULER_PX + RIM_PX;
  room = { width: contentRect.width - frame, height: contentRect.height - frame };
  if (state.view) changed();
}).observe(sea);

/** Something of another size is first shown whole. */
export function showExtent({ width, height }) {
  if (width !== extent.width || height !== extent.height) [extent, zoom] = [{ width, height }, 1];
  layOut();
}

/** A point of the screen, in cells from the chart's north-west corner. */
export function placeAt([x, y]) {
  const { left, top } = plot.getBoundingClientRect();
  return [(x - left) / cellPixels(), (y - top) / cellPixels()];
}

/** The first and last point of the screen that neither a ruler nor a scroll bar hides. */
function opening() {
  const { left, top } = porthole.getBoundingClientRect();
  return [
    [left + RULER_PX, top + RULER_PX],
    [left + porthole.clientWidth, top + porthole.clientHeight],
  ];
}

function middle() {
  const [first, last] = opening();
  return first.map((value, axis) => (value + last[axis]) / 2);
}

export function isInSight(point) {
  const [first, last] = opening();
  return point.every((value, axis) => first[axis] <= value && value < last[axis]);
}

export function nearestInSight(cell) {
  const [first, last] = opening().map(placeAt);
  return cell.map((value, axis) =>
    clamp(value, Math.ceil(first[axis]), Math.floor(last[axis]) - 1),
  );
}

const scrollByCells = (cells) => porthole.scrollBy(...cells.map((each) => each * cellPixels()));

/** The cursor if it is in sight, for zooming must not take it away. */
function pivot() {
  const { left, top } = plot.getBoundingClientRect();
  const point = state.cursor?.map((at, axis) => [left, top][axis] + (at + 0.5) * cellPixels());
  return point && isInSight(point) ? point : middle();
}

/** Draws cells this large, with `place` of the chart at `point` of the screen if it can be. */
export function zoomTo(pixels, point = pivot(), place = placeAt(point)) {
  zoom = pixels / fittingCell(extent);
  layOut();
  scrollByCells(placeAt(point).map((now, axis) => place[axis] - now));
  changed();
}

export const zoomBy = (factor, point) => zoomTo(cellPixels() * factor, point);

export const showAll = () => zoomTo(0);

/** With a cell to spare around them, and by as little scrolling and zooming out as will do. */
export function bringIntoView(cells) {
  if (!cells.length) return;
  const along = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const from = along.map((values) => Math.min(...values) - 1);
  const to = along.map((values) => Math.max(...values) + 2);
  changed();
  // After the drawing, which may bring another mode's map.
  queueMicrotask(() => {
    const fitting = fittingCell({ width: to[0] - from[0], height: to[1] - from[1] });
    if (fitting < cellPixels()) zoomTo(fitting);
    const [first, last] = opening().map(placeAt);
    scrollByCells([0, 1].map((axis) => clamp(0, to[axis] - last[axis], from[axis] - first[axis])));
  });
}

/** Of small cells only every few have a label, and the one with the cursor. */
export function rulerLabels(names, current) {
  const every = [1, 2, 5].find((count) => count * cellPixels() >= LABEL_PX) ?? 10;
  const isShown = (index) =>
    index === current ||
    (index % every === (every > 2 ? every - 1 : 0) &&
      (every === 1 || !(Math.abs(index - current) * cellPixels() < LABEL_PX)));
  return names.map((name, index) =>
    h("span", { class: classes(index === current && "current") }, isShown(index) && name),
  );
}

export function zoomButtons() {
  const zoomButton = (id, icon, label, isSpent, onclick) =>
    iconButton(icon, label, { id, "aria-disabled": isSpent, onclick });
  return [
    zoomButton("zoom-out", "minus", say("Zoom out (−)"), zoom === 1, () => zoomBy(1 / ZOOM_STEP)),
    zoomButton("zoom-in", "plus", say("Zoom in (+)"), zoom === mostZoom(), () => zoomBy(ZOOM_STEP)),
    zoomButton("zoom-fit", "fit", say("Show the whole map (0)"), zoom === 1, showAll),
  ];
}
