// The news on the chart: shots, blasts, markers that moved, and the places that were named. Each
// plays once, when its element is made, and then stays faintly until the crew's next step.

import { classes, h } from "../dom.js";
import { boxOf, pointOf, sectorBox } from "./geometry.js";
import { area, at, blastArea, leg } from "./layers.js";
import { readMark } from "./log.js";
import { colourOf, systemOf, teamOf } from "./names.js";
import { netChange } from "./sea_log.js";

/** @import {Heard, Point, Post, Said, Sea} from "./types.js" */

const MOST_ANNOUNCEMENTS = 40;
const COUNTER_WITHIN = 2; // Only the track of the attack's cost can come between the two.

/** @param {Point} cell */
const rings = (cell) =>
  at(
    cell,
    { class: "rings" },
    [0, 1, 2].map(() => h("circle", { r: 0.45 })),
  );

/**
 * The cell on which the crew's own boat was when it made an announcement.
 * @type {(post: Post, index: number) => Point | null}
 */
const ownCellAt = ({ view }, index) =>
  pointOf(view.felt.findLast(({ cell, after }) => cell && after <= index));

/** @type {(post: Post, heard: Said, index: number) => unknown} */
function attack(post, heard, index) {
  const cell = /** @type {Point} */ (pointOf(heard));
  const weapon = systemOf(teamOf(post.mode, heard.team), heard.system);
  const isShot = heard.kind === "use";
  if (!weapon?.blast || (isShot && weapon.action === "lay")) return rings(cell);
  const following = post.view.heard.slice(index + 1, index + 1 + COUNTER_WITHIN);
  const isStopped = following.find(({ kind }) => kind !== "track")?.kind === "counter";
  const from = isShot && heard.team === post.team.id && ownCellAt(post, index);
  return [
    from && h("path", { class: "trail", pathLength: 1, d: leg(from, cell) }),
    !isStopped && h("g", { class: "burst" }, blastArea(post.mode.map, weapon, cell)),
    !isStopped && at(cell, {}, h("circle", { class: "fireball", r: 1 })),
    h("g", { class: classes(!isStopped && "shock") }, rings(cell)),
  ];
}

/** @type {(map: Sea, change: Heard | null) => unknown} */
const reshaped = (map, change) =>
  change && [area(map, change.removed ?? [], "left", 0.2), area(map, change.placed ?? [], "come")];

/** @type {(post: Post, heard: Heard, index: number) => unknown} */
function effect(post, heard, index) {
  const { map } = post.mode;
  const cell = pointOf(heard);
  if (heard.kind === "map") return reshaped(map, netChange(post.view.heard, index));
  if (cell) return heard.team && heard.system ? attack(post, heard, index) : rings(cell);
  if (heard.sector) return h("rect", { class: "named", ...sectorBox(map, heard.sector) });
  return heard.answers?.map((each) => h("rect", { class: "named", ...boxOf(map, each) }));
}

/** @param {Post} post */
export function effectsLayer(post) {
  const { heard } = post.view;
  const from = Math.max(readMark(post).heard, heard.length - MOST_ANNOUNCEMENTS);
  return heard.slice(from).map((each, offset) => {
    const drawn = effect(post, each, from + offset);
    const look = `effect ${colourOf(post.words, each.team)}`;
    return drawn && h("g", { id: `effect-${from + offset}`, class: look }, drawn);
  });
}

/**
 * A red flash over the chart when the news hold a change of the boat's own damage for the worse.
 * @param {Post} post
 */
export function alarm(post) {
  const { heard, team } = post.view;
  const own = heard.flatMap(({ kind, team: speaker, damage = 0 }, index) =>
    kind === "damage" && speaker === team ? [{ index, damage }] : [],
  );
  const [last, before] = [own.at(-1), own.at(-2)?.damage ?? 0];
  const isHurt = last && last.index >= readMark(post).heard && last.damage > before;
  return isHurt && h("div", { id: `alarm-${last.index}`, class: "alarm" });
}
