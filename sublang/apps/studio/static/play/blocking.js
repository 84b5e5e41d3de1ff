// The cells that no boat may enter, since a marker that blocks lies on them.

import { say } from "../words.js";
import { isSame, nameOf } from "./geometry.js";

/** @import {Point, Post} from "./types.js" */

/** @type {(post: Post, point: Point) => string | undefined} */
export const blockerOn = ({ mode, view }, point) =>
  mode.map.markers.find(
    ({ id, blocks }) => blocks && view.markers[id].some((cell) => isSame(cell, point)),
  )?.id;

/**
 * Empty for a cell that is not blocked.
 * @type {(post: Post, point: Point) => string}
 */
export function whyBlocked(post, point) {
  const marker = blockerOn(post, point);
  if (!marker) return "";
  const [cell, place] = [nameOf(post.mode.map, point), post.words.markers[marker].name];
  return say("{cell} is blocked by “{place}”.", { cell, place });
}

/**
 * For each move of a boat, the names of the cells that were blocked when it was made.
 * @type {(post: Post, team: string) => Set<string>[]}
 */
export function blockedAtEachMove({ mode, view }, team) {
  const blocking = mode.map.markers.filter(({ blocks }) => blocks);
  const lying = new Map(
    blocking.map(({ id, cells }) => [id, new Set(cells.map(({ cell }) => cell))]),
  );
  /** @type {Set<string> | null} */
  let blocked = null;
  return view.heard.flatMap((heard) => {
    const cells = lying.get(heard.marker ?? "");
    if (cells) {
      const { kind, cell = "", placed = [], removed = [] } = heard;
      for (const each of kind === "place" ? [{ cell }] : placed) cells.add(each.cell);
      for (const each of kind === "remove" ? [{ cell }] : removed) cells.delete(each.cell);
      blocked = null;
    }
    if (heard.team !== team || !heard.direction) return [];
    return [(blocked ??= new Set([...lying.values()].flatMap((each) => [...each])))];
  });
}
