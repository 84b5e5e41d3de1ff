// Mouse, pen, finger and keyboard on the chart, turned into strokes or into tries.

import { picture } from "./chart.js";
import { ARROWS } from "./controls.js";
import { byId } from "./dom.js";
import { listenToGestures, zoomFor } from "./gestures.js";
import { brush, brushes, chooseBrush } from "./palette.js";
import { refusal } from "./refusals.js";
import { Stroke } from "./session.js";
import { changed, currentMap, indexOf, notify, paintedMode, state } from "./state.js";
import { distance, isPalm, isStrayPress, listenForStrays, pointOf } from "./strays.js";
import { listenToPictures } from "./tracing.js";
import { pick } from "./trial.js";
import { say } from "./words.js";
import { bringIntoView, isInSight, nearestInSight, placeAt } from "./zoom.js";

const RIGHT_BUTTON = 2;
const TREMOR_PX = 8;

const chart = byId("chart");
let press = null; // The pointer that is down on the chart.
let drag = null; // The stroke under way, and the kind of pointer that draws it or "keyboard".
let lastCell = [0, 0]; // Where the cursor was last seen,
let hover = null; // and the last event of the pointer that has put it there, if one has.

/** A finger's stroke is only shown until the finger lifts, for it may yet turn into a pinch. */
class Sketch {
  constructor(fields, cells) {
    Object.assign(this, { fields, cells });
    changed({ strokes: [...state.strokes, this] });
  }

  revise(changes) {
    Object.assign(this, changes);
    changed({ strokes: [...state.strokes] });
  }

  discard() {
    changed({ strokes: state.strokes.filter((each) => each !== this) });
  }

  finish() {
    this.discard();
    new Stroke(this.fields, this.cells).finish();
  }
}

const opposite = (fields) => ({ ...fields, brush: fields.marker ? "unmark" : "water" });

const isSame = (one, other) => String(one) === String(other);

function begin(cell, pointer, erases) {
  const map = currentMap();
  if (!map.paintable) return notify(refusal("mend-first"), true);
  const fields = { mode: paintedMode(), ...brush() };
  const [{ land, marks }, index] = [picture(), indexOf(map, cell)];
  const painted = { island: land, mark: marks.get(fields.marker) }[fields.brush];
  // Whether it paints or erases is only known once it has moved on or ended.
  const isThere = !erases && painted?.has(index);
  const Kind = pointer === "touch" ? Sketch : Stroke;
  const stroke = new Kind(erases ? opposite(fields) : fields, isThere ? [] : [cell]);
  drag = { stroke, pointer, first: cell, last: cell, isAground: fields.marker && land.has(index) };
}

/** Through every cell on the way, since a fast pointer reports only some. */
function extend(cell) {
  const [[x0, y0], [x1, y1]] = [drag.last ?? cell, cell];
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
  const cells = new Map([drag.first, ...drag.stroke.cells].map((each) => [String(each), each]));
  for (let step = 1; step <= steps; step += 1) {
    const between = [x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps].map(
      Math.round,
    );
    cells.set(String(between), between);
  }
  drag.last = cell;
  if (cells.size > Math.max(drag.stroke.cells.length, 1))
    drag.stroke.revise({ cells: [...cells.values()] });
}

/** A click on what the brush would paint takes it away again, so a finger needs no second button. */
function end() {
  if (!drag) return;
  const { stroke, first, isAground } = drag;
  drag = null;
  if (!stroke.cells.length) stroke.revise({ fields: opposite(stroke.fields), cells: [first] });
  if (stroke.cells.length === 1 && isAground) notify(say("Markers lie on water."));
  stroke.finish();
}

function cellUnder(event) {
  const [map, point] = [currentMap(), pointOf(event)];
  const cell = placeAt(point).map(Math.floor);
  return map && isInSight(point) && Math.min(...cell) >= 0 && indexOf(map, cell) >= 0 ? cell : null;
}

function moveCursor(cursor, event = null) {
  [lastCell, hover] = [cursor ?? lastCell, event?.pointerType === "touch" ? null : event];
  if (!isSame(cursor, state.cursor)) changed({ cursor });
}

const within = ({ width, height }, [x, y]) => [
  Math.max(0, Math.min(x, width - 1)),
  Math.max(0, Math.min(y, height - 1)),
];

const showCursor = () => moveCursor(within(currentMap(), nearestInSight(lastCell)));

function steerTo(cell) {
  moveCursor(cell);
  bringIntoView([cell]);
}

function onKey(event) {
  const map = currentMap();
  if (!map || event.ctrlKey || event.metaKey || event.altKey || zoomFor(event)) return;
  // No key paints where no cursor is shown.
  const here = state.cursor && indexOf(map, state.cursor) >= 0 ? state.cursor : null;
  const isPainting = state.tab === "map";
  // By the key's place, because a French keyboard needs Shift for its digits.
  const numbered = brushes()[/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1] - 1];
  if (press) return event.preventDefault();
  if (event.key in ARROWS && !here) showCursor();
  else if (event.key in ARROWS) {
    const step = ARROWS[event.key];
    const there = within(map, [here[0] + step[0], here[1] + step[1]]);
    if (event.shiftKey && isPainting && !drag) begin(here, "keyboard", false);
    if (drag?.pointer === "keyboard") extend(there);
    steerTo(there);
  } else if ([" ", "Enter", "Delete", "Backspace"].includes(event.key)) {
    // A key that is held would paint and erase by turns.
    if (here && !event.repeat) {
      end();
      if (isPainting) begin(here, "keyboard", ![" ", "Enter"].includes(event.key));
      else if (state.tab === "try") pick(here);
      end();
      if (!hover) steerTo(here);
    }
  } else if (numbered && isPainting) chooseBrush(numbered.key);
  else return;
  event.preventDefault();
}

/** The press counts from now on. */
function act() {
  press.hasActed = true;
  if (indexOf(currentMap() ?? {}, press.cell) < 0) return;
  if (state.tab === "map") begin(press.cell, press.kind, press.erases);
  else if (state.tab === "try") pick(press.cell);
}

function abandonTouch() {
  if (press?.kind !== "touch") return;
  drag?.stroke.discard();
  press = drag = null;
}

function onPress(event) {
  const { pointerId: id, pointerType: kind, button } = event;
  if (isPalm(event)) return;
  abandonTouch();
  const cell = event.target.closest("#chart") && cellUnder(event);
  if (press || !cell || !event.isPrimary || ![0, RIGHT_BUTTON].includes(button)) return;
  end();
  const isStray = isStrayPress();
  if (isStray) document.activeElement.blur();
  press = { id, kind, cell, isStray, point: pointOf(event), erases: button === RIGHT_BUTTON };
  chart.setPointerCapture(id);
  moveCursor(cell, event);
  if (kind !== "touch" && !isStray) act();
}

function onMove(event) {
  const isPressed = press?.id === event.pointerId;
  if (!isPressed && (press || event.pointerType === "touch")) return;
  if (isPressed && !press.hasActed) {
    if (distance(press.point, pointOf(event)) < TREMOR_PX || state.tab === "try") return;
    act();
  }
  if (isPressed && drag) {
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const cell of [...moves, event].map(cellUnder)) {
      if (!cell) drag.last = null;
      else if (!isSame(cell, drag.last)) extend(cell);
    }
  }
  moveCursor(cellUnder(event), event);
}

function onRelease({ pointerId, type }) {
  if (press?.id !== pointerId) return;
  if (type !== "pointerup") abandonTouch();
  else if (!press.hasActed && !press.isStray) act();
  press = null;
  end();
}

export function listenToChart() {
  listenForStrays();
  listenToGestures();
  listenToPictures();
  // A second finger may well come down beside the chart.
  addEventListener("pointerdown", onPress);
  chart.onpointermove = onMove;
  chart.onpointerup = chart.onpointercancel = chart.onlostpointercapture = onRelease;
  chart.onpointerleave = () => void (hover && moveCursor(null));
  // The chart may move under a pointer that does not.
  byId("porthole").onscroll = () => void (hover && moveCursor(cellUnder(hover), hover));
  chart.oncontextmenu = (event) => event.preventDefault();
  chart.onkeydown = onKey;
  const endKeyboard = () => void (drag?.pointer === "keyboard" && end());
  chart.addEventListener("keyup", ({ key }) => key === "Shift" && endKeyboard());
  chart.onfocus = () => void (!state.cursor && chart.matches(":focus-visible") && showCursor());
  chart.onblur = endKeyboard;
}
