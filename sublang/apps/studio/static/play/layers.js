// What lies on the Captain's chart, in units of one cell: the boat, its aim, and where enemies may be.

import { classes, h } from "../dom.js";
import { label, mine, placed, sight, squares, token } from "../shapes.js";
import { ahead, blastOf, boxOf, indexOf, pointNamed, pointOf } from "./geometry.js";
import { colourOf, hasSunk } from "./names.js";
import { openCourses, optionAt, optionsOf, planOf, targetOf, weaponOf } from "./plans.js";
import { state } from "./state.js";

/** @import {Description, Point, Post, Sea, System} from "./types.js" */

/** @type {Record<string, number>} */
const BEARINGS = { north: 0, east: 90, south: 180, west: 270 };

/** @type {(point: Point, attributes: object, ...content: unknown[]) => object} */
export const at = ({ x, y }, attributes, ...content) => placed([x, y], attributes, content);

/** @type {(map: Sea, cells: Point[], look: string, inset?: number) => object} */
export const area = (map, cells, look, inset = 0.06) =>
  squares(
    map,
    cells.map((cell) => indexOf(map, cell)),
    { class: look },
    inset,
  );

/** @type {(from: Point, to: Point) => string} */
export const leg = (from, to) => `M${from.x + 0.5} ${from.y + 0.5}L${to.x + 0.5} ${to.y + 0.5}`;

/** @type {(map: Sea, weapon: System, centre: Point) => unknown} */
export function blastArea(map, weapon, centre) {
  const { direct, indirect } = blastOf(map, weapon, centre);
  return [area(map, indirect, "indirect"), area(map, direct, "direct")];
}

/** @param {Post} post */
export function beliefLayer(post) {
  const { map } = post.mode;
  const enemies = Object.keys(post.belief).filter((team) => !hasSunk(post, team));
  const areas = enemies.map((team, rank) => {
    const cells = post.belief[team].map((name) => pointNamed(map, name));
    const isVague = cells.length > (map.width * map.height) / 4;
    const look = classes("belief", colourOf(post.words, team), isVague && "vague");
    return area(map, cells, look, 0.08 + rank * 0.05);
  });
  const style = `--enemies: ${enemies.length}`;
  return h("g", { class: classes("beliefs", planOf(post) && "aiming"), style }, areas);
}

/**
 * The legs of the route that the boat has sailed since it last surfaced.
 * @param {Post} post
 */
function route({ view: { felt, heard, team } }) {
  const surfaced = heard.findLastIndex((each) => each.kind === "surface" && each.team === team);
  const sailed = felt.filter(pointOf);
  const legs = sailed.flatMap((each, index) => {
    const [from, to] = [pointOf(sailed[index - 1]), pointOf(each)];
    return from && to && each.after > surfaced
      ? [{ d: leg(from, to), isCarried: each.kind === "carried" }]
      : [];
  });
  return [false, true].map((isCarried) => {
    const own = legs.filter((each) => each.isCarried === isCarried);
    return h("path", {
      class: classes("wake", isCarried && "carried"),
      d: own.map(({ d }) => d).join(""),
    });
  });
}

/** @type {(words: Description, team: string, mines: Post["view"]["boat"]["mines"]) => unknown} */
const laidMines = ({ teams }, team, mines) =>
  mines.map((each) =>
    at(each, {}, h("g", { transform: "scale(.8)" }, mine(teams[team].systems[each.system].letter))),
  );

/** @param {Post} post */
export const partnersLayer = (post) =>
  Object.entries(post.partners).map(([team, boat]) => {
    const cell = pointOf(boat);
    const look = classes("token partner", hasSunk(post, team) && "wreck");
    return h(
      "g",
      { class: colourOf(post.words, team) },
      laidMines(post.words, team, boat.mines),
      cell &&
        h("g", { class: "replay" }, at(cell, { class: look }, token(post.words.teams[team].letter))),
    );
  });

/** @param {Post} post */
export function boatLayer(post) {
  const { view, words, team } = post;
  const { letter } = words.teams[team.id];
  const boat = pointOf(view.boat);
  const { direction, distance = 1 } = view.step ?? {};
  const bound = boat && direction && ahead(boat, direction, distance);
  const spent = Object.values(view.spent_cells).flat();
  const cell = bound || boat;
  return h(
    "g",
    { class: colourOf(words, team.id) },
    spent.map((each) => at(each, { class: "spent" }, h("path", { d: "M-.3-.3l.6.6M-.3.3l.6-.6" }))),
    h(
      "g",
      { class: "replay" },
      route(post),
      bound && h("path", { class: "wake carried", d: leg(boat, bound) }),
    ),
    laidMines(words, team.id, view.boat.mines),
    cell &&
      h(
        "g",
        {
          id: `boat-${team.id}`,
          class: classes("replay own-boat", hasSunk(post, team.id) && "wreck"),
          style: `transform: translate(${cell.x + 0.5}px, ${cell.y + 0.5}px)`,
        },
        h("circle", { class: "halo", r: 0.5 }),
        h("g", { class: "token" }, token(letter)),
      ),
  );
}

/**
 * The lit cells of a plan, or else the moves that are open.
 * @param {Post} post
 */
export function reachLayer(post) {
  const [plan, boat] = [planOf(post), pointOf(post.view.boat)];
  if (plan) {
    const targets = optionsOf(post, plan).flatMap((choice) => targetOf(post, choice) ?? []);
    const d = targets.map(
      ({ x, y, width, height }) =>
        `M${x + 0.04} ${y + 0.04}h${width - 0.08}v${height - 0.08}h${0.08 - width}z`,
    );
    return h("path", { class: "reach", d: d.join("") });
  }
  return openCourses(post).map(
    (direction) =>
      boat &&
      at(
        ahead(boat, direction),
        { class: classes("way", post.view.asked === "act" && "later") },
        h("rect", { x: -0.44, y: -0.44, width: 0.88, height: 0.88, rx: 0.16 }),
        h("path", { d: "M-.18.09 0-.11.18.09", transform: `rotate(${BEARINGS[direction]})` }),
      ),
  );
}

/**
 * What the choice in hand would do, or else the one under the pointer.
 * @param {Post} post
 */
export function aimLayer(post) {
  const plan = planOf(post);
  const choice = plan && (plan.choice ?? optionAt(post, plan, state.cursor));
  if (!choice) return null;
  const { map } = post.mode;
  const [target, weapon, boat] = [
    targetOf(post, choice),
    weaponOf(post, choice),
    pointOf(post.view.boat),
  ];
  if (!target)
    return choice.answers?.map((each) => h("rect", { class: "named", ...boxOf(map, each) }));
  if (choice.sector) return h("rect", { class: "named", ...target });
  const blast = weapon && blastOf(map, weapon, target);
  /** @type {(cells: Point[], damage?: number) => unknown} */
  const figures = (cells, damage) => cells.map((cell) => at(cell, {}, label(damage, 0.42)));
  return h(
    "g",
    { class: classes("aim", (!plan.choice || choice.kind === "lay") && "tentative") },
    weapon && blastArea(map, weapon, target),
    blast &&
      h(
        "g",
        { class: "damage" },
        figures(blast.direct, weapon.damage),
        figures(blast.indirect, weapon.splash),
      ),
    boat && choice.direction && h("path", { class: "fuse", d: leg(boat, target) }),
    at(target, {}, sight()),
  );
}
