// The keyboard at the stations.

import { byId } from "../dom.js";
import { askAdvice } from "./advice.js";
import { orderable, surface, trigger, useSystem } from "./captain.js";
import { zoomBy } from "./chart.js";
import { HEADINGS, ahead, pointOf } from "./geometry.js";
import { togglePause } from "./live.js";
import { dropPlan, optionAt, optionsOf, pick, planOf, steer, targetOf } from "./plans.js";
import { showRules } from "./rules.js";
import { changed, shownPost, state } from "./state.js";
import { carryOn, handOver, order } from "./table.js";
import { slideTracing } from "./tracing.js";

/** @import {Plan} from "./state.js" */
/** @import {Post} from "./types.js" */

/** @type {Record<string, string>} */
const COURSES = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" };

/** @type {(post: Post, plan: Plan, direction: string) => void} */
function moveAim(post, plan, direction) {
  const { width, height } = post.mode.map;
  const first = optionsOf(post, plan)
    .map((choice) => targetOf(post, choice))
    .find(Boolean);
  if (!first) return;
  const from = state.cursor ?? pointOf(plan.choice) ?? pointOf(post.view.boat);
  const { x, y } = from ? ahead(from, direction) : first;
  const cursor = {
    x: Math.max(0, Math.min(x, width - 1)),
    y: Math.max(0, Math.min(y, height - 1)),
  };
  changed({ cursor });
  pick(plan, optionAt(post, plan, cursor) ?? null);
}

/** @type {(post: Post, direction: string, isShifted: boolean) => void} */
function onArrow(post, direction, isShifted) {
  const plan = planOf(post);
  // Or Enter would press the button that was clicked last.
  byId("chart")?.focus({ preventScroll: true });
  if (isShifted) {
    slideTracing(post, HEADINGS[direction]);
    carryOn();
  } else if (plan) moveAim(post, plan, direction);
  else steer(post, direction);
}

/** @type {(post: Post, rank: number) => void} */
function onNumber(post, rank) {
  const { asked, choices } = post.view;
  if (asked === "charge" || asked === "break") return void (choices[rank] && order(choices[rank]));
  const system = orderable(post)[rank];
  if (system) useSystem(post, system);
}

/** @param {Post} post */
function onEnter(post) {
  const plan = planOf(post);
  if (plan?.choice) order(plan.choice);
  else if (!plan && post.view.asked === "act") order({ kind: "end" });
  else handOver();
}

/**
 * What a key does, if anything.
 * @param {Post} post
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function actionOf(post, { key, code, shiftKey, target }) {
  const focus = /** @type {Element} */ (target);
  if (Object.hasOwn(COURSES, key)) {
    if (focus.matches("[type=radio], #log")) return undefined;
    return () => onArrow(post, COURSES[key], shiftKey);
  }
  if (key === "Enter") return focus.matches("button") ? undefined : () => onEnter(post);
  // By its place, since a French keyboard needs Shift for a digit.
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
  if (digit) return () => onNumber(post, Number(digit) - 1);
  return {
    escape: dropPlan,
    a: askAdvice,
    s: () => surface(post),
    t: () => trigger(post),
    p: () => state.game?.seating.live && togglePause(state.game),
    r: showRules,
    "+": () => zoomBy(post.mode.map, 1),
    "-": () => zoomBy(post.mode.map, -1),
  }[key.toLowerCase()];
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const post = shownPost();
  // A key that is held down must not give one order after another; it may only aim or slide.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (!post || state.dialog || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLSelectElement) return;
  const action = actionOf(post, event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || (Object.hasOwn(COURSES, event.key) && (event.shiftKey || planOf(post))))
    action();
}
