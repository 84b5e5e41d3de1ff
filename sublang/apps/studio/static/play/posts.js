// Fetches what a person's crew knows. The page never asks for the view of a computer's crew.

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
 * @returns {Promise<Description>}
 */
export async function describe(mode, team) {
  const key = [mode.id, team, language].join();
  const words =
    descriptions.get(key) ?? (await ask("describe", { mode: mode.id, team })).description;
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
 * @param {Mode} mode
 * @param {View} view
 * @returns {Promise<Post>}
 */
export async function postOf(mode, view) {
  const { team } = view;
  const wantsBelief = state.aids.belief && view.round > 0;
  const [words, why, believed] = await Promise.all([
    describe(mode, team),
    ask("why", { team }),
    wantsBelief ? ask("belief", { team }) : { belief: {} },
  ]);
  return { mode, team: teamOf(mode, team), view, words, why, belief: believed.belief };
}
