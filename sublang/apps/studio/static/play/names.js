// Looks up teams and systems, and what they are called.

import { h } from "../dom.js";
import { language, say } from "../words.js";

/** @import {Answer, Description, Mode, Post, System, Team} from "./types.js" */

/** @type {(mode: Mode, id: string) => Team} */
export const teamOf = (mode, id) => /** @type {Team} */ (mode.teams.find((team) => team.id === id));

/** @type {(team: Team, id?: string | null) => System | undefined} */
export const systemOf = (team, id) => team.systems.find((system) => system.id === id);

/** @type {(post: Post) => System[]} */
export const aboard = ({ team, view }) =>
  team.systems.filter(({ id, role }) => role !== "upgrade" || id === view.boat.carries);

/** @type {(post: Post, id?: string | null, team?: string) => string} */
export const systemName = (post, id, team = post.team.id) =>
  id ? post.words.teams[team].systems[id].name : "";

/** @type {(post: Post, team: string) => boolean} */
export const hasSunk = ({ mode, view }, team) =>
  (team === view.team ? view.boat : view.others[team]).damage >= teamOf(mode, team).hull;

/** @type {(words: Description, team: string | null) => string} */
export const colourOf = (words, team) => (team ? `crew-${words.teams[team].colour}` : "the-sea");

/** @type {(words: Description, team: string, id: string) => string} */
export const trackName = (words, team, id) => words.teams[team].tracks[id].name;

/** @param {number} seconds */
export const clockFace = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @type {(words: Description, team: string) => object} */
export const teamTag = (words, team) =>
  h(
    "span",
    { class: `team-tag ${colourOf(words, team)}` },
    h("i", { "aria-hidden": true }, words.teams[team].letter),
    h("b", {}, words.teams[team].name),
  );

/** @type {(label: string, value?: string | number) => string} */
export const labelled = (label, value) =>
  value === "" ? label : say("{label}: {value}", { label, value });

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language.replace("_", "-")).format(items);

/** @param {Answer} answer */
export function clue({ kind, label }) {
  if (kind === "row") return say("row {number}", { number: label });
  if (kind === "column") return say("column {letter}", { letter: label });
  return say("sector {number}", { number: label });
}
