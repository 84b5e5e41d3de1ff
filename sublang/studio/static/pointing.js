// Mouse, pen, finger and keyboard on the chart, turned into strokes or into tries.

import { picture } from "./chart.js";
import { byId } from "./dom.js";
import { brush, brushes, chooseBrush } from "./palette.js";
import { refusal } from "./refusals.js";
import { Stroke } from "./session.js";
import { changed, currentMap, indexOf, notify, paintedMode, state } from "./state.js";
import { pick } from "./trial.js";
import { say } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RIGHT_BUTTON = 2;

const chart = byId("chart");
let drag = null; // The stroke under way, and the pointer that draws it or "keyboard".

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
  const stroke = new Stroke(erases ? opposite(fields) : fields, isThere ? [] : [cell]);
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

function cellUnder({ clientX, clientY }) {
  const map = currentMap();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM().inverse());
  return map && x >= 0 && y >= 0 && x < map.width && y < map.height ? [x, y].map(Math.floor) : null;
}

function moveCursor(cursor) {
  if (!isSame(cursor, state.cursor)) changed({ cursor });
}

function onKey(event) {
  const map = currentMap();
  if (!map || event.ctrlKey || event.metaKey || event.altKey) return;
  const within = ([x, y]) => [
    Math.max(0, Math.min(x, map.width - 1)),
    Math.max(0, Math.min(y, map.height - 1)),
  ];
  const here = within(state.cursor ?? [0, 0]);
  const isPainting = state.tab !== "try";
  // By the key's place, because a French keyboard needs Shift for its digits.
  const numbered = brushes()[/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1] - 1];
  if (event.key in ARROWS) {
    const there = within(here.map((value, axis) => value + ARROWS[event.key][axis]));
    if (event.shiftKey && isPainting && !drag) begin(here, "keyboard", false);
    if (drag?.pointer === "keyboard") extend(there);
    moveCursor(there);
  } else if ([" ", "Enter", "Delete", "Backspace"].includes(event.key)) {
    end();
    if (isPainting) begin(here, "keyboard", ![" ", "Enter"].includes(event.key));
    else pick(here);
    end();
    moveCursor(here);
  } else if (numbered && isPainting) chooseBrush(numbered.key);
  else return;
  event.preventDefault();
}

export function listenToChart() {
  chart.onpointerdown = (event) => {
    const cell = cellUnder(event);
    if (!cell || !event.isPrimary || ![0, RIGHT_BUTTON].includes(event.button)) return;
    end();
    moveCursor(cell);
    if (state.tab === "try") return pick(cell);
    chart.setPointerCapture(event.pointerId);
    begin(cell, event.pointerId, event.button === RIGHT_BUTTON);
  };
  chart.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (drag?.pointer === event.pointerId) {
      const moves = event.getCoalescedEvents?.() ?? [];
      for (const cell of [...moves, event].map(cellUnder)) {
        if (!cell) drag.last = null;
        else if (!isSame(cell, drag.last)) extend(cell);
      }
    }
    moveCursor(cellUnder(event));
  };
  chart.onpointerup = chart.onpointercancel = (event) => drag?.pointer === event.pointerId && end();
  chart.onpointerleave = () => chart.matches(":focus-visible") || moveCursor(null);
  chart.oncontextmenu = (event) => event.preventDefault();
  chart.onkeydown = onKey;
  chart.addEventListener(
    "keyup",
    ({ key }) => key === "Shift" && drag?.pointer === "keyboard" && end(),
  );
  chart.onfocus = () => moveCursor(state.cursor ?? [0, 0]);
  chart.onblur = end;
}
