// The Captain's orders: what is asked now, and the buttons that answer it.

import { button, oneOf } from "../controls.js";
import { classes, h } from "../dom.js";
import { sign } from "../symbol_signs.js";
import { say } from "../words.js";
import { answerForm } from "./answering.js";
import { HEADINGS, blastOf, isSame, pointOf, sectorAt } from "./geometry.js";
import { aboard, hasSunk, labelled, systemName, teamTag } from "./names.js";
import { arrow, keyCap, paragraphs, rows } from "./parts.js";
import * as plans from "./plans.js";
import { people } from "./seats.js";
import { cutShort, handOver, nextPerson, order } from "./table.js";

/** @import {Game, Plan} from "./state.js" */
/** @import {Choice, Post, System} from "./types.js" */

/**
 * The systems that an order can use, in the order of their number keys.
 * @param {Post} post
 */
export const orderable = (post) => aboard(post).filter(({ action }) => action !== "counter");

/** @type {(post: Post, system: string) => string} */
const hindrance = (post, system) => labelled(systemName(post, system), post.why.systems[system]);

/** @type {(post: Post, system: System) => void} */
export const useSystem = (post, { id }) => plans.takeUp(post, plans.useOf(id), hindrance(post, id));

/** @param {Post} post */
export const surface = (post) =>
  plans.takeUp(post, "surface", say("You can surface only in place of a move."));

/** @param {Post} post */
export const trigger = (post) => plans.takeUp(post, "trigger", Object.values(post.why.mines)[0]);

/** @type {(post: Post, plan: Plan) => string} */
function planPrompt(post, plan) {
  const options = plans.optionsOf(post, plan);
  const system = systemName(post, options[0]?.system);
  const boat = pointOf(post.view.boat);
  const sector = boat && sectorAt(post.mode.map, boat);
  if (plan.group === "dive") return say("Choose the cell on which you dive.");
  if (plan.group === "equip") return say("Choose your upgrade.");
  if (plan.group === "trigger") return say("Choose the mine to set off.");
  if (plan.group === "answer") return say("You are asked where you are.");
  if (plan.group === "surface") return say("Surface, and announce sector {sector}?", { sector });
  if (options[0]?.sector) return say("{system}: choose a sector on the chart.", { system });
  if (options.some((each) => plans.targetOf(post, each)))
    return say("{system}: choose a lit cell on the chart.", { system });
  return say("Use {system}?", { system });
}

/** @type {(game: Game, post: Post) => string} */
export function prompt(game, post) {
  const { asked, attack, boat, seconds } = post.view;
  const plan = plans.planOf(post);
  if (hasSunk(post, post.team.id)) return say("Your boat has sunk. The others play on.");
  if (plan) return planPrompt(post, plan);
  if (attack) {
    const team = post.words.teams[attack.team].name;
    const system = systemName(post, attack.system, attack.team);
    return say("{team} attacks with {system}!", { team, system });
  }
  if (game.isPaused) return say("The game is paused.");
  if (asked === "charge") return say("First Mate: mark a gauge.");
  if (asked === "break") return say("Engineer: cross out a symbol.");
  if (asked === "act" && plans.openCourses(post).length) return say("Use a system, or sail on.");
  if (asked === "act") return say("Use a system, or end your turn.");
  if (asked && !plans.choicesIn(post, "move").length) return say("Your boat cannot move. Surface!");
  if (asked) return say("Captain, set a course.");
  if (seconds !== null && boat.waits)
    return say("You dive again in {seconds} s.", { seconds: Math.ceil(boat.waits) });
  return nextPerson(game) ? say("It is another crew’s turn.") : say("The others are playing.");
}

/** @param {Post} post */
function compass(post) {
  /** @param {string} direction */
  const point = (direction) => {
    const isOpen = plans.openCourses(post).includes(direction);
    const { name, initial } = post.words.directions[direction];
    return button(
      {
        id: direction,
        "aria-label": name,
        "aria-disabled": !isOpen,
        title: name,
        onclick: () => plans.steer(post, direction),
      },
      arrow(direction),
      initial,
    );
  };
  return h("div", { class: "compass" }, Object.keys(HEADINGS).map(point));
}

/** @param {Post} post */
function commands(post) {
  /** @type {(group: string, label: unknown, key: string | number | false, act: () => void) => object} */
  const command = (group, label, key, onclick) => {
    const isOpen = plans.choicesIn(post, group).length > 0;
    const look = classes(isOpen && group !== "surface" && group !== "end" && "ready");
    return button(
      { id: group, class: look, "aria-disabled": !isOpen, onclick },
      label,
      keyCap(key),
    );
  };
  const systems = orderable(post).map((system, index) =>
    command(
      plans.useOf(system.id),
      [system.blocked_by && sign(system.blocked_by), h("span", {}, systemName(post, system.id))],
      index < 9 && index + 1,
      () => useSystem(post, system),
    ),
  );
  return h(
    "div",
    { class: "commands" },
    systems,
    post.view.asked === "act"
      ? command("end", h("span", {}, say("End the turn")), "↵", () => order({ kind: "end" }))
      : command("surface", h("span", {}, say("Surface")), "S", () => surface(post)),
    post.view.boat.mines.length > 0 &&
      command("trigger", h("span", {}, say("Set off a mine")), "T", () => trigger(post)),
  );
}

/**
 * What a choice that has no place on the chart is called; empty if it needs no name.
 * @type {(post: Post, choice: Choice) => string}
 */
function optionLabel(post, { kind, system, direction, enemy, target, swap, swap_to }) {
  if (kind === "equip") return systemName(post, system) || say("No upgrade");
  if (kind === "surface" && !swap) return say("Change nothing");
  if (kind === "surface") return systemName(post, swap_to) || say("No upgrade");
  if (direction) return say("Stay here: {panel}", { panel: post.words.directions[direction].name });
  const named = systemName(post, target, enemy);
  return target && !enemy ? say("Give up {system}", { system: named }) : named;
}

/** @type {(post: Post, plan: Plan) => string} */
function confirmLabel(post, { choice }) {
  const cell = choice?.cell;
  if (choice?.kind === "dive") return say("Dive on {cell}", { cell });
  if (choice?.kind === "lay") return say("Lay it on {cell}", { cell });
  if (cell) return say("Fire at {cell}", { cell });
  if (choice?.sector) return say("Ask for sector {sector}", { sector: choice.sector });
  return say("Confirm");
}

/** @type {(post: Post, choice: Choice | null) => unknown} */
function ownHarm(post, choice) {
  const [weapon, centre] = [choice && plans.weaponOf(post, choice), pointOf(choice)];
  if (!weapon || !centre || choice?.kind === "lay") return null;
  const { direct, indirect } = blastOf(post.mode.map, weapon, centre);
  /** @param {import("./types.js").Point[]} cells */
  const hits = (cells) => cells.some((cell) => isSame(cell, pointOf(post.view.boat)));
  const damage = hits(direct) ? weapon.damage : hits(indirect) && weapon.splash;
  return (
    !!damage && h("p", { class: "danger" }, say("Damage to your own boat: {damage}", { damage }))
  );
}

/** @type {(post: Post, ...ids: string[]) => unknown} */
const orderRows = ({ words }, ...ids) =>
  rows(words.orders.filter(({ id = "" }) => ids.includes(id)));

/** @type {(post: Post, plan: Plan) => unknown} */
function planForm(post, plan) {
  const { choice, group } = plan;
  const { systems } = post.words.teams[post.team.id];
  const options = plans.optionsOf(post, plan);
  const enemies = [...new Set(plans.choicesIn(post, group).flatMap(({ enemy }) => enemy ?? []))];
  const named = options.filter((each) => !plans.targetOf(post, each) && optionLabel(post, each));
  const system = (group === "equip" ? choice : options[0])?.system;
  const isForced = ["dive", "equip", "answer"].includes(group);
  return [
    enemies.length > 1 &&
      oneOf(
        "enemy",
        "chips",
        say("Against"),
        enemies.map((team) => [team, teamTag(post.words, team)]),
        plan.enemy,
        (/** @type {string} */ enemy) => plans.takeUp(post, group, "", enemy),
      ),
    group === "answer" && answerForm(post, plan),
    named.length > (group === "surface" ? 1 : 0) &&
      oneOf(
        "option",
        "chips",
        say("Choices"),
        named.map((each, index) => [index, optionLabel(post, each)]),
        named.findIndex((each) => plans.isAlike(each, choice)),
        (/** @type {number} */ index) => plans.pick(plan, named[index]),
      ),
    ownHarm(post, choice),
    h(
      "div",
      { class: "two" },
      !isForced && button({ id: "drop", onclick: plans.dropPlan }, say("Cancel"), keyCap("Esc")),
      button(
        {
          id: "confirm",
          class: "primary",
          disabled: !choice,
          onclick: () => choice && order(choice),
        },
        confirmLabel(post, plan),
        keyCap("↵"),
      ),
    ),
    system && h("p", { class: "remark" }, systems[system].notes.join(" ")),
    group === "surface" && orderRows(post, "surfacing"),
    post.view.round === 0 && [
      paragraphs(post.words.private, "private"),
      orderRows(post, "victory", "others", "defeat", "clock"),
    ],
  ];
}

/** @param {Post} post */
function counterForm(post) {
  const { choices } = post.view;
  /** @param {Choice} choice */
  const option = (choice) => {
    const system = systemName(post, choice.system);
    return button(
      { id: choice.kind, class: classes(system && "primary"), onclick: () => order(choice) },
      system ? say("Stop it with {system}", { system }) : say("Let it come"),
    );
  };
  const counters = aboard(post).filter(({ action }) => action === "counter");
  return [
    h("div", { class: "two" }, choices.map(option)),
    choices.length === 1 &&
      paragraphs(
        counters.map(({ id }) => hindrance(post, id)),
        "remark",
      ),
  ];
}

/** @type {(game: Game, post: Post) => unknown} */
export function captain(game, post) {
  const [plan, next] = [plans.planOf(post), nextPerson(game)];
  if (next) {
    const label = say("Hand over to {team}", { team: post.words.teams[next].name });
    return button(
      { id: "hand-over", class: "primary wide", onclick: handOver },
      label,
      keyCap("↵"),
    );
  }
  if (plan) return planForm(post, plan);
  if (post.view.asked === "counter") return counterForm(post);
  if (!hasSunk(post, post.team.id)) return [compass(post), commands(post)];
  // Where sinking wins nothing, the computers could sail on for ever.
  const isDeserted = people(game.seating).every((team) => hasSunk(post, team));
  return (
    isDeserted &&
    button({ id: "cut-short", onclick: cutShort }, say("End the game: the others resign"))
  );
}
