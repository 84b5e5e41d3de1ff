// The static site's games in the browser's storage, one for each tab.

import { browserStore } from "../browser_store.js";
import { knowsEveryTab, namesInUse } from "../tab_names.js";

/** @import { Kept, Scenario, Taken } from "./opening.js" */

const SPARE_MS = 30 * 24 * 3600 * 1000;

const transact = browserStore("sublang games", "games");

/**
 * @param {string} tab
 * @param {Kept} kept
 */
export const keepGame = (tab, { document, text }) =>
  transact("readwrite", (store) => store.put({ tab, document, text, changed: Date.now() }, tab));

/**
 * Takes a game off the list of those that closed tabs have left. If its tab may only be asleep, a
 * spare stays for a month, which that tab alone finds.
 * @param {Kept & {tab: string, spareUntil?: number}} game
 */
async function retire(game) {
  const { tab, text, spareUntil = Date.now() + SPARE_MS } = game;
  if (knowsEveryTab || !text || spareUntil < Date.now())
    await transact("readwrite", (store) => store.delete(tab));
  else if (!game.spareUntil)
    await transact("readwrite", (store) => store.put({ ...game, spareUntil }, tab));
}

/**
 * Makes a closed tab's game this tab's: one by the very same rules if there is any, and the newest.
 * @param {string} tab
 * @param {Scenario} scenario
 * @returns {Promise<Taken>}
 */
async function adopt(tab, scenario) {
  const [open, all] = [await namesInUse(), await transact("readonly", (store) => store.getAll())];
  const closed = all.filter((each) => !open.includes(each.tab) && each.document.id === scenario.id);
  const rules = JSON.stringify(scenario);
  /** @param {Kept} game */
  const fit = (game) => Number(JSON.stringify(game.document) === rules);
  const games = closed.filter(({ text, spareUntil }) => text && !spareUntil);
  const [kept = null, ...left] = games.sort((a, b) => fit(b) - fit(a) || b.changed - a.changed);
  if (kept) await keepGame(tab, kept);
  for (const each of closed.filter((each) => !left.includes(each))) await retire(each);
  return { kept, left: left.length };
}

/**
 * A storage that is switched off has no game. The page says so once it tries to keep one.
 * @param {string} tab
 * @param {Scenario} [scenario]
 * @returns {Promise<Taken>}
 */
export async function takeGame(tab, scenario) {
  try {
    if (scenario) return await adopt(tab, scenario);
    return { kept: await transact("readonly", (store) => store.get(tab)), left: 0 };
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return { kept: null, left: 0 };
  }
}
