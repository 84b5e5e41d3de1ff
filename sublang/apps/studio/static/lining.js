// Lining a picture up: the map's grid over the whole picture, with a handle at each corner.

import { ARROWS, button } from "./controls.js";
import { byId, h } from "./dom.js";
import { isConvex, perspective, WHOLE } from "./pictures.js";
import { cellName } from "./state.js";
import { say } from "./words.js";

const OVERHANG = 0.06; // A photo may have just missed a corner.
const MOST_LINES = 25; // More would hide the picture, so only the sectors' are drawn.
const [NUDGE_PX, LEAP_PX] = [2, 20];

let held = null; // The pointer that drags a handle, and how far from its middle it took hold.

function grid({ width, height, sector }, corners) {
  const at = perspective(corners);
  const [across, down] = Math.max(width, height) > MOST_LINES ? sector : [1, 1];
  const lines = (side, step, line) =>
    Array.from({ length: Math.ceil(side / step) + 1 }, (_, n) =>
      line(Math.min((n * step) / side, 1)),
    );
  const d = [
    ...lines(width, across, (u) => `M${at(u, 0)}L${at(u, 1)}`),
    ...lines(height, down, (v) => `M${at(0, v)}L${at(1, v)}`),
  ].join("");
  const attributes = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
  return h("svg", attributes, h("path", { d }));
}

/** `move` is given the new corners, and `finish` is called when a handle has come to rest. */
export function lining(map, corners, move, finish) {
  const handle = ([east, south], index) => {
    const [x, y] = corners[index];
    const cell = cellName([east * (map.width - 1), south * (map.height - 1)]);
    const frame = () => byId("lining").getBoundingClientRect();
    const shift = (right, down) => {
      const to = [x + right / frame().width, y + down / frame().height];
      const within = to.map((value) => Math.max(-OVERHANG, Math.min(value, 1 + OVERHANG)));
      if (isConvex(corners.with(index, within))) move(corners.with(index, within));
    };
    const offset = ({ clientX, clientY }) => {
      const { left, top, width, height } = frame();
      return [clientX - left - x * width, clientY - top - y * height];
    };
    const attributes = {
      id: `corner-${index}`,
      style: `left: ${100 * x}%; top: ${100 * y}%`,
      "aria-label": say("The map’s corner at {cell}", { cell }),
      onpointerdown: (event) => {
        held = event.isPrimary ? { pointer: event.pointerId, offset: offset(event) } : held;
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onpointermove: (event) =>
        void (
          held?.pointer === event.pointerId &&
          shift(...offset(event).map((now, axis) => now - held.offset[axis]))
        ),
      onlostpointercapture: () => {
        held = null;
        finish();
      },
      onkeydown: (event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        shift(...ARROWS[event.key].map((step) => step * (event.shiftKey ? LEAP_PX : NUDGE_PX)));
      },
      onkeyup: finish,
    };
    return button(attributes, h("span", {}, cell));
  };
  return [grid(map, corners), WHOLE.map(handle)];
}
