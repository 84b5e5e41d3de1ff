// What the page's parts share. Whoever changes it calls `changed`, which redraws.

import { watched } from "../redrawing.js";

/** @import {Choice, Description, Point, Post, Seating, Standing} from "./types.js" */

/**
 * @typedef {object} Game
 * @property {Seating} seating
 * @property {Standing} standing
 * @property {string} crew The team whose stations are shown, or will be behind the cover.
 * @property {boolean} hasCover Whether its people have secrets from each other.
 * @property {boolean} isCovered
 * @property {boolean} isPaused
 * @property {Map<string, Post>} posts The latest of each person's crew.
 * @property {Map<string, {heard: number, felt: number}>} read By crew, where its news begin.
 * @property {Map<string, Point>} tracings Where each one begins on the chart.
 * @property {number} [spoken] How many announcements have had their chance to be spoken.
 * @property {Choice} [played] The last choice of the crew that is shown.
 * @property {import("../replay.js").Replay | null} replay Once the game has ended.
 * @property {Description} [publicWords] For the rules at the cover.
 * @property {Description[]} [unsealed] Those of the teams with secret goals, once it has ended.
 *
 * @typedef {object} Plan An order that is being put together.
 * @property {string} group Which choices it is among.
 * @property {Choice | null} choice
 * @property {string} [enemy]
 */

export const state = {
  /** @type {Game | null} */
  game: null,
  /** @type {{seating: Seating, words: Description} | null} The briefing, while it is shown. */
  lobby: null,
  /** @type {{text: string, cause: string} | null} A kept game that cannot go on. */
  stranded: null,
  aids: { charge: true, break: true, belief: true, speech: false, pace: 6 },
  /** @type {Plan | null} */
  plan: null,
  /** @type {Point | null} The cell under the pointer or the keyboard. */
  cursor: null,
  /** @type {string | null} The team whose tracing lies on the chart. */
  traced: null,
  station: "captain", // The one that a small screen shows.
  /** @type {number | null} The least side of a cell in pixels, once one has zoomed. */
  zoom: null,
  /** @type {{id: string, content: () => unknown} | null} */
  dialog: null,
  hint: "", // Why the last order could not be given.
  problem: "",
  isLost: false,
  tasks: 0,
};

export const { changed, onChange } = watched(state);

/** The stations that are on the page, if any are. */
export function shownPost() {
  const { game, lobby } = state;
  if (!game || lobby || game.isCovered || game.replay) return null;
  return game.posts.get(game.crew) ?? null;
}
