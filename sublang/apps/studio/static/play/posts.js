// Fetches what a person's crew knows. The page never asks for the view of a computer that is an enemy.

import { language } from "../words.js";
import { ask } from "./line.js";
import { teamOf } from "./names.js";
import { state } from "./state.js";

/** @import {Description, Mode, Post, View} from "./types.js" */

/** @type {Map<string, Description>} */
const descriptions = new Map();

/**
 * @param {Mode} mode
 * @param {string} team
 * @param {{public?: boolean}} [options]
 * @returns {Promise<Description>}
 */
export async function describe(mode, team, options = {}) {
  const key = [mode.id, team, language, options.public].join();
  const fields = { mode: mode.id, team, ...options };
  const words = descriptions.get(key) ?? (await ask("describe", fields)).description;
  descriptions.set(key, words);
  return words;
}

/**
 * A crew's view with its whole logs, of which only what is new is fetched.
 * @param {string} team
 * @param {View} [earlier]
 * @returns {Promise<View>}
 */
export async function viewOf(team, earlier) {
  const { heard = [], felt = [] } = earlier ?? {};
  const since = heard.length;
  const { view } = await ask("view", { team, since });
  return {
    ...view,
    heard: [...heard, ...view.heard],
    felt: [...felt.filter(({ after }) => after < since), ...view.felt],
  };
}

/**
 * The other boats of a mission, whose crews have nobody to hide them from.
 * @param {View} view
 * @returns {Promise<Post["partners"]>}
 */
async function partnersOf({ others, heard }) {
  /** @param {string} team */
  const boatOf = async (team) => (await ask("view", { team, since: heard.length })).view.boat;
  const boats = Object.keys(others).map(async (team) => [team, await boatOf(team)]);
  return Object.fromEntries(await Promise.all(boats));
}

/**
 * @param {Mode} mode
 * @param {View} view
 * @returns {Promise<Post>}
 */
export async function postOf(mode, view) {
  const { team } = view;
  const words = await describe(mode, team);
  const wantsBelief = state.aids.belief && view.round > 0 && !words.mission;
  const [why, { belief }, partners] = await Promise.all([
    ask("why", { team }),
    wantsBelief ? ask("belief", { team }) : { belief: {} },
    words.mission ? partnersOf(view) : {},
  ]);
  return { mode, team: teamOf(mode, team), view, words, why, belief, partners };
}
