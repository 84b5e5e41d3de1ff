// The Radio Operator's transparent sheet: another boat's courses as a line to slide over the chart.

import { classes, h } from "../dom.js";
import { placed } from "../shapes.js";
import { blockedAtEachMove } from "./blocking.js";
import { ahead, isWater, nameOf, pointOf } from "./geometry.js";
import { colourOf, systemOf, teamOf } from "./names.js";
import { changed, state } from "./state.js";

/** @import {Point, Post} from "./types.js" */

const SIDE_IN_SIGHT = 18; // A larger chart scrolls on a phone, and follows the boat.

/**
 * The index of a boat's last dash, across which no line can be drawn; -1 if it has made none.
 * @type {(post: Post, team: string) => number}
 */
const lastDash = ({ mode, view }, team) =>
  view.heard.findLastIndex(
    (each) =>
      each.team === team &&
      each.kind === "use" &&
      systemOf(teamOf(mode, team), each.system)?.action === "dash",
  );

/** @type {(post: Post, team: string) => string[]} */
export const coursesOf = (post, team) =>
  post.view.heard
    .slice(lastDash(post, team) + 1)
    .flatMap((each) => (each.team === team && each.direction) || []);

/** @type {(post: Post, team: string) => string} */
const keyOf = (post, team) => [post.team.id, team, lastDash(post, team)].join(" ");

/**
 * The cells under a tracing. Until it is slid, it lies in the middle of what is in sight.
 * @type {(post: Post, team: string) => Point[]}
 */
function cellsUnder(post, team) {
  const shape = [{ x: 0, y: 0 }];
  for (const direction of coursesOf(post, team))
    shape.push(ahead(shape[shape.length - 1], direction));
  const { width, height } = post.mode.map;
  const isLarge = Math.max(width, height) > SIDE_IN_SIGHT;
  const middle = (isLarge && pointOf(post.view.boat)) || { x: width / 2, y: height / 2 };
  /** @param {"x" | "y"} axis */
  const centred = (axis) => {
    const along = shape.map((point) => point[axis]);
    return Math.floor(middle[axis] - (Math.min(...along) + Math.max(...along)) / 2);
  };
  const start = state.game?.tracings.get(keyOf(post, team)) ?? { x: centred("x"), y: centred("y") };
  return shape.map(({ x, y }) => ({ x: start.x + x, y: start.y + y }));
}

/**
 * Slides the tracing that lies on the chart, but never so far that the boat at its end leaves it.
 * @param {Post} post
 * @param {Point} by
 */
export function slideTracing(post, by) {
  if (!state.traced) return;
  const cells = cellsUnder(post, state.traced);
  const [start, end, { width, height }] = [cells[0], cells[cells.length - 1], post.mode.map];
  state.game?.tracings.set(keyOf(post, state.traced), {
    x: start.x + Math.max(-end.x, Math.min(by.x, width - 1 - end.x)),
    y: start.y + Math.max(-end.y, Math.min(by.y, height - 1 - end.y)),
  });
  changed();
}

/** @param {Post} post */
export function tracingLayer(post) {
  if (!state.traced) return null;
  const { map } = post.mode;
  const cells = cellsUnder(post, state.traced);
  const walls = blockedAtEachMove(post, state.traced).slice(1 - cells.length);
  /** @type {(cell: Point, index: number) => boolean} */
  const isAground = (cell, index) =>
    !isWater(map, cell) || (index > 0 && walls[index - 1].has(nameOf(map, cell)));
  return h(
    "g",
    { id: "tracing-sheet", class: colourOf(post.words, state.traced) },
    h("rect", { width: map.width, height: map.height }),
    h("polyline", { points: cells.map(({ x, y }) => `${x + 0.5},${y + 0.5}`).join(" ") }),
    cells.map((cell, index) => {
      const isEnd = index === cells.length - 1;
      const look = classes(isAground(cell, index) && "aground", isEnd && "head");
      const radius = isEnd ? 0.3 : look ? 0.2 : 0.1;
      return placed([cell.x, cell.y], { class: look }, h("circle", { r: radius }));
    }),
  );
}
