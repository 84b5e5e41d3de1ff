// Starts the Play page: finds its scenario and its kept game, and makes the `host` that it runs on.

import { Declined } from "../api.js";
import { start } from "../play/main.js";
import { openPlayTab } from "../play_handover.js";
import { claimName } from "../tab_names.js";
import { useCatalogues } from "../words.js";
import * as signs from "./signs.js";

/**
 * @typedef {import("../sublang.js").Scenario} Scenario
 * @typedef {{ document: Scenario, text: string | null }} Kept A game, with the rules that it has.
 * @typedef {{ kept: Kept | null, left: number }} Taken `left` counts closed tabs' other games.
 *
 * @typedef {object} Place All that differs between the local server and the static site.
 * @property {() => Promise<object>} catalogues
 * @property {() => Promise<Scenario>} scenario the one that the address stands for
 * @property {(tab: string, scenario?: Scenario) => Promise<Taken>} take the tab's own game, or else
 *   one of this scenario that a closed tab has left
 * @property {(tab: string, kept: Kept) => Promise<unknown>} keep
 * @property {(tab: string, scenario: Scenario) => Promise<unknown>} open
 * @property {(tab: string, request: any) => Promise<any>} ask
 */

/**
 * The game from before a reload. Failing that, the address's scenario, with any game left of it.
 * @param {Place} place
 * @param {string} tab
 * @returns {Promise<Kept & { left: number }>}
 */
async function findGame(place, tab) {
  const own = history.state?.tab && (await place.take(history.state.tab)).kept;
  if (own) return { ...own, left: 0 };
  const document = await place.scenario();
  const { kept, left } = await place.take(tab, document);
  if (!kept?.text) return { document, text: null, left };
  const isSame = JSON.stringify(kept.document) === JSON.stringify(document);
  return isSame || (await signs.prefersOldGame()) ? { ...kept, left } : { document, text: null, left };
}

/**
 * @param {Place} place
 * @param {string} tab
 * @param {Kept} game
 */
function hostOf(place, tab, { document, text }) {
  let lastKept = Promise.resolve();
  return {
    document,
    /** @param {object} request */
    ask: (request) =>
      place.ask(tab, request).catch((error) => {
        signs.tellOfLoss(error);
        throw error;
      }),
    recall: async () => text,
    /** @param {string | null} newest */
    keep(newest) {
      text = newest;
      const write = () => place.keep(tab, { document, text }).then(() => null, (error) => error);
      return (lastKept = lastKept.then(write).then(signs.tellOfKeeping));
    },
  };
}

/**
 * @param {Place} place
 * @param {Scenario} document
 */
function offerLeftGame(place, document) {
  // The game is taken as a new tab would take it, and that tab then has none.
  async function discard() {
    const spare = await claimName(null);
    const { left } = await place.take(spare, document);
    await place.keep(spare, { document, text: null });
    if (left) offerLeftGame(place, document);
  }
  signs.offerLeftGame({
    open: () => openPlayTab(location.href, async () => document),
    discard: () => discard().catch(signs.tellOfKeeping),
  });
}

/** @param {Place} place */
export async function openPage(place) {
  addEventListener("hashchange", () => location.reload());
  try {
    useCatalogues(await place.catalogues());
    signs.showStart();
    const tab = await claimName(history.state?.tab);
    const game = await findGame(place, tab);
    await place.open(tab, game.document);
    const host = hostOf(place, tab, game);
    await host.keep(game.text);
    // The entry in the history outlives a reload, and a newly opened address starts without it.
    history.replaceState({ tab }, "");
    if (game.left) offerLeftGame(place, game.document);
    signs.endStart();
    await start(/** @type {HTMLElement} */ (document.getElementById("play")), host);
  } catch (error) {
    if (!(error instanceof Declined)) reportError(error);
    signs.showFailure(error);
  }
}
