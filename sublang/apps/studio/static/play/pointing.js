// The mouse and the finger: a tap on the chart gives an order, and a drag slides the tracing.

import { isSame } from "./geometry.js";
import { tap } from "./plans.js";
import { changed, state } from "./state.js";
import { carryOn } from "./table.js";
import { slideTracing } from "./tracing.js";

/** @import {Point, Post} from "./types.js" */

const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [300, 24];

/** @type {Point | null} The cell on which the tracing is held. */
let grip = null;
let hasDragged = false;

/** @param {Post} post */
export function chartHandlers(post) {
  const { width, height } = post.mode.map;
  /** @param {MouseEvent} event */
  const cellUnder = ({ currentTarget, clientX, clientY }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    /** @type {(share: number, side: number) => number} */
    const along = (share, side) => Math.max(0, Math.min(Math.floor(share * side), side - 1));
    return {
      x: along((clientX - box.left) / box.width, width),
      y: along((clientY - box.top) / box.height, height),
    };
  };
  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      [grip, hasDragged] = [state.traced ? cellUnder(event) : null, false];
      if (grip) /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const cursor = cellUnder(event);
      if (grip && event.buttons && !isSame(grip, cursor)) {
        slideTracing(post, { x: cursor.x - grip.x, y: cursor.y - grip.y });
        [grip, hasDragged] = [cursor, true];
      }
      if (event.pointerType === "mouse" && !isSame(cursor, state.cursor)) changed({ cursor });
    },
    onpointerup: () => void (hasDragged && carryOn()), // That keeps the tracing's new place.
    /** @param {PointerEvent} event */
    onpointerleave: (event) => void (event.pointerType === "mouse" && changed({ cursor: null })),
    /** @param {MouseEvent} event */
    onclick: (event) => void (hasDragged || tap(post, cellUnder(event))),
  };
}

/**
 * Swallows the second half of a double click or tap, since by then the button or the cell under it
 * may stand for the next decision. Safari counts no taps, so those are timed.
 * @param {HTMLElement} root
 */
export function ignoreDoubleClicks(root) {
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  let isTouch = false;
  root.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isNear =
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PIXELS;
    const isSecond = isTouch
      ? isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS
      : event.detail > 1;
    last = event;
    if (isSecond && target.closest("button, #chart") && !target.closest("[data-repeats]"))
      event.stopPropagation();
  };
  root.addEventListener("click", onClick, true);
}
