// Zooming and panning by keys, by Ctrl and the wheel, and by two fingers.

import { byId } from "./dom.js";
import { distance, isPalm, pointOf } from "./strays.js";
import { cellPixels, placeAt, showAll, ZOOM_STEP, zoomBy, zoomTo } from "./zoom.js";

const WHEEL_PX_A_STEP = 50; // A touchpad's pinch comes as many small turns of the wheel.

const fingers = new Map();
let pinch = null;

function span() {
  const [one, other] = fingers.values();
  const middle = one.map((value, axis) => (value + other[axis]) / 2);
  return { middle, length: Math.max(distance(one, other), 1) };
}

function grip() {
  const { middle, length } = fingers.size > 1 ? span() : {};
  pinch = middle && { place: placeAt(middle), cells: length / cellPixels() };
}

function onFingerDown(event) {
  if (event.pointerType !== "touch" || isPalm(event)) return;
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, pointOf(event));
  grip();
}

function onFingerMove(event) {
  if (!fingers.has(event.pointerId) || isPalm(event)) return;
  fingers.set(event.pointerId, pointOf(event));
  if (!pinch) return;
  const { middle, length } = span();
  zoomTo(length / pinch.cells, middle, pinch.place);
}

function onWheel(event) {
  if (!(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  const steps = Math.max(-1, Math.min(-event.deltaY / WHEEL_PX_A_STEP, 1));
  zoomBy(ZOOM_STEP ** steps, pointOf(event));
}

/** Undefined for any other key. With Ctrl, these keys zoom the whole page as usual. */
export function zoomFor({ key, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  if (key === "+" || key === "=") return () => zoomBy(ZOOM_STEP);
  if (key === "-") return () => zoomBy(1 / ZOOM_STEP);
  return key === "0" || code === "Digit0" ? showAll : undefined;
}

export function listenToGestures() {
  const porthole = byId("porthole");
  porthole.addEventListener("pointerdown", onFingerDown);
  addEventListener("pointermove", onFingerMove);
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, ({ pointerId }) => fingers.delete(pointerId) && grip());
  porthole.addEventListener("wheel", onWheel, { passive: false });
  byId("stage").addEventListener("keydown", (event) => {
    const zoom = zoomFor(event);
    if (zoom) event.preventDefault();
    zoom?.();
  });
}
