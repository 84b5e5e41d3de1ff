// Play on the local server, which referees the game and keeps it in the user's state folder.

import { Declined } from "../api.js";
import { handedScenario } from "../play_handover.js";
import { postToServer } from "../server.js";
import { namesInUse } from "../tab_names.js";
import { language } from "../words.js";
import { openPage } from "./opening.js";

let isServerLost = false;

/** @param {string} name */
async function call(name, fields = {}) {
  // Another program may have the port by now, and must not be sent the game.
  if (isServerLost) throw new Declined("no-server");
  try {
    return await (await postToServer(name, { language, ...fields })).json();
  } catch (error) {
    isServerLost ||= /** @type {any} */ (error).reason === "no-server";
    throw error;
  }
}

openPage({
  catalogues: () => call("catalogues"),
  // `sublang play` has this page as its only one.
  scenario: () => (location.pathname.endsWith("/") ? call("scenario") : handedScenario()),
  async take(tab) {
    const { draft, left } = await call("take_game", { tab, open: await namesInUse() });
    return { kept: draft?.document ? { document: draft.document, text: draft.text } : null, left };
  },
  keep: (tab, kept) => call("keep_game", { tab, draft: { ...kept, isUnsaved: kept.text !== null } }),
  open: (tab, document) => call("open_session", { tab, document }),
  ask: (tab, request) => call("reply", { tab, request }),
});
