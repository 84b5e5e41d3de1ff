// Puts an order together from the crew's choices: which system, at what, and against whom.

import { byId } from "../dom.js";
import { say } from "../words.js";
import { blockerOn, whyBlocked } from "./blocking.js";
import { HEADINGS, ahead, holds, isSame, isWater, nameOf, pointOf, sectorBox } from "./geometry.js";
import { systemOf } from "./names.js";
import { changed, state } from "./state.js";
import { give, order } from "./table.js";
import { people } from "./seats.js";

/** @import {Plan} from "./state.js" */
/** @import {Choice, Point, Post} from "./types.js" */

/** @param {string} system */
export const useOf = (system) => `use-${system}`;

/** @type {(post: Post, choice: Choice) => string} */
export const groupOf = ({ team }, { kind, system }) =>
  system && systemOf(team, system)?.action === kind ? useOf(system) : kind;

/** @type {(post: Post, group: string) => Choice[]} */
export const choicesIn = (post, group) =>
  post.view.choices.filter((choice) => groupOf(post, choice) === group);

/**
 * The plan in hand. To dive or to equip there is nothing else to do, so one is always in hand.
 * @param {Post} post
 * @returns {Plan | null}
 */
export function planOf(post) {
  const { asked } = post.view;
  // In a live game an enemy may take a plan's choices away.
  if (state.plan && optionsOf(post, state.plan).length) return state.plan;
  return asked === "dive" || asked === "equip" ? { group: asked, choice: null } : null;
}

/** @type {(post: Post, plan: Plan) => Choice[]} */
export const optionsOf = (post, { group, enemy }) =>
  choicesIn(post, group).filter((choice) => !enemy || choice.enemy === enemy);

/**
 * Where one points on the chart to make a choice; null for one that is made with a button.
 * @type {(post: Post, choice: Choice) => import("./geometry.js").Box | null}
 */
export function targetOf({ mode, view }, choice) {
  if (choice.sector) return sectorBox(mode.map, choice.sector);
  const [boat, { direction, distance }] = [pointOf(view.boat), choice];
  const cell = boat && direction && distance ? ahead(boat, direction, distance) : pointOf(choice);
  return cell && { ...cell, width: 1, height: 1 };
}

/** @type {(post: Post, plan: Plan, point: Point | null) => Choice | undefined} */
export const optionAt = (post, plan, point) =>
  optionsOf(post, plan).find((choice) => {
    const target = targetOf(post, choice);
    return point && target && holds(target, point);
  });

/** @type {(one?: Choice | null, other?: Choice | null) => boolean} */
export const isAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The system that explodes by a choice, if one does.
 * @type {(post: Post, choice: Choice) => import("./types.js").System | undefined}
 */
export function weaponOf({ team, view }, choice) {
  const mine =
    choice.kind === "trigger" && view.boat.mines.find(({ cell }) => cell === choice.cell);
  const system = systemOf(team, mine ? mine.system : choice.system);
  return system?.blast && pointOf(choice) ? system : undefined;
}

/**
 * Takes up a plan, or says why there is none to take.
 * @param {Post} post
 * @param {string} group
 * @param {string} [whyNot]
 * @param {string} [enemy]
 */
export function takeUp(post, group, whyNot = "", enemy = choicesIn(post, group)[0]?.enemy) {
  const options = optionsOf(post, { group, choice: null, enemy });
  if (!options.length) return changed({ hint: whyNot });
  const choice = options.length === 1 || group === "surface" ? options[0] : null;
  changed({ plan: { group, choice, enemy }, hint: "", station: "captain" });
  byId("chart")?.focus({ preventScroll: true });
}

export const dropPlan = () => state.plan?.group === "answer" || changed({ plan: null, hint: "" });

/** @type {(plan: Plan, choice: Choice | null) => void} */
export const pick = (plan, choice) => changed({ plan: { ...plan, choice }, hint: "" });

/**
 * Against computers, one may give the next course without first ending the turn.
 * @param {Post} post
 */
const canSteerOn = ({ view }) =>
  view.asked === "act" && !!state.game && people(state.game.seating).length === 1;

/**
 * The courses that may be given now. The view does not list those of the next turn, so they are
 * read off the chart.
 * @param {Post} post
 */
export function openCourses(post) {
  const { map, movement } = post.mode;
  const { boat } = post.view;
  const here = canSteerOn(post) && pointOf(boat);
  if (!here) return Object.keys(HEADINGS).filter((direction) => moveTo(post, direction));
  const taken = movement.blocked_by.flatMap((what) => (what === "route" ? boat.route : boat.mines));
  return Object.keys(HEADINGS).filter((direction) => {
    const next = ahead(here, direction);
    return isWater(map, next) && !blockerOn(post, next) && !taken.some((cell) => isSame(cell, next));
  });
}

/** @type {(post: Post, direction: string) => Choice | undefined} */
const moveTo = ({ view }, direction) =>
  view.choices.find((choice) => choice.kind === "move" && choice.direction === direction);

/**
 * Ends the turn and moves in the next, unless something has happened that the Captain should see.
 * @param {Post} before
 * @param {string} direction
 */
function steerOn(before, direction) {
  order({ kind: "end" }, async (game) => {
    const post = /** @type {Post} */ (game.posts.get(game.crew));
    const { heard, felt, asked } = post.view;
    const isQuiet =
      heard.slice(before.view.heard.length).every(({ kind }) => kind === "move") &&
      felt.length === before.view.felt.length;
    if (asked !== "move") return;
    const move = moveTo(post, direction);
    if (!isQuiet) changed({ hint: say("Something has happened, so your boat has not moved yet.") });
    else if (move) await give(game, post.view, move);
    else changed({ hint: post.why.moves[direction] });
  });
}

/** @type {(post: Post, direction: string) => void} */
export function steer(post, direction) {
  const [move, boat] = [moveTo(post, direction), pointOf(post.view.boat)];
  const blocked = boat && whyBlocked(post, ahead(boat, direction));
  if (move) order(move);
  else if (openCourses(post).includes(direction)) steerOn(post, direction);
  else if (canSteerOn(post)) changed({ hint: blocked || say("Your boat cannot sail that way.") });
  else changed({ hint: post.why.moves[direction] });
}

/**
 * A tap on the chart: it aims, confirms what it had aimed at, or moves to the next cell.
 * @param {Post} post
 * @param {Point} point
 */
export function tap(post, point) {
  const [plan, boat] = [planOf(post), pointOf(post.view.boat)];
  changed({ cursor: point });
  if (plan && plan.group !== "answer") {
    const choice = optionAt(post, plan, point);
    const cell = nameOf(post.mode.map, point);
    if (choice && isAlike(choice, plan.choice)) order(choice);
    else if (choice) pick(plan, choice);
    else if (plan.group === "dive" && blockerOn(post, point))
      changed({ hint: whyBlocked(post, point) });
    else if (optionsOf(post, plan).some((each) => targetOf(post, each)))
      changed({ hint: say("{cell} is not among the lit cells.", { cell }) });
  } else if (boat) {
    const direction = Object.keys(HEADINGS).find((each) => isSame(ahead(boat, each), point));
    if (direction) steer(post, direction);
    else if (blockerOn(post, point)) changed({ hint: whyBlocked(post, point) });
  }
}
