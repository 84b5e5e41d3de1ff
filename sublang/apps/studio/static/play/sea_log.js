// What the sea announces, and how markers have moved, in sentences.

import { say } from "../words.js";
import { listed, trackName } from "./names.js";

/** @import {Cell, Heard, Post} from "./types.js" */

const MOST_NAMED = 6;

/**
 * A change of a marker, joined with the sea's changes of it just before, so that a monster that
 * swims three cells is told once. Null if a further one follows, or if all is as it was.
 * @type {(heard: Heard[], index: number) => Heard | null}
 */
export function netChange(heard, index) {
  const { marker, round } = heard[index];
  /** @param {Heard} [each] */
  const isLink = (each) =>
    each?.kind === "map" && !each.team && each.marker === marker && each.round === round;
  if (!isLink(heard[index])) return heard[index];
  if (isLink(heard[index + 1])) return null;
  let first = index;
  while (isLink(heard[first - 1])) first--;
  /** @type {Map<string, Cell>[]} */
  const [come, gone] = [new Map(), new Map()];
  for (const { placed = [], removed = [] } of heard.slice(first, index + 1)) {
    for (const each of placed) if (!gone.delete(each.cell)) come.set(each.cell, each);
    for (const each of removed) if (!come.delete(each.cell)) gone.set(each.cell, each);
  }
  if (!come.size && !gone.size) return null;
  return { ...heard[index], placed: [...come.values()], removed: [...gone.values()] };
}

/** @type {(marker: string, heard: Heard) => string} */
function mapSentence(marker, { placed = [], removed = [] }) {
  const count = Math.max(placed.length, removed.length);
  if (count > MOST_NAMED) {
    if (!removed.length) return say("“{marker}” appears on {count} cells.", { marker, count });
    if (!placed.length) return say("“{marker}” is gone from {count} cells.", { marker, count });
    return say("“{marker}” has moved, as the chart shows.", { marker });
  }
  const [to, from] = [placed, removed].map((cells) => listed(cells.map(({ cell }) => cell)));
  if (!from) return say("“{marker}” appears on {cell}.", { marker, cell: to });
  if (!to) return say("“{marker}” is gone from {cell}.", { marker, cell: from });
  return say("“{marker}” moves from {old} to {cell}.", { marker, old: from, cell: to });
}

/** @type {(post: Post, heard: Heard) => string} */
export function seaSentence({ words }, heard) {
  const { kind, value, event = "", deck = "", marker = "", track = "" } = heard;
  if (kind === "map") return mapSentence(words.markers[marker].name, heard);
  if (kind === "track") {
    const name = trackName(words, words.team, track);
    return say("“{track}” is now at {value}.", { track: name, value });
  }
  if (kind === "draw") {
    const { name, cards } = words.decks[deck];
    return say("The card “{card}” is drawn from “{deck}”.", { card: cards[event].name, deck: name });
  }
  const { name, notes } = words.sea_events[event];
  if (kind === "roll")
    return say("The sea rolls {pips} for “{event}”.", { pips: value, event: name });
  return [say("The sea: “{event}”.", { event: name }), ...notes].join(" ");
}
