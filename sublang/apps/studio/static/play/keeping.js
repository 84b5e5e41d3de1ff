// The game as a text: the host's save, with the page's own settings under `frontend`.

import { offer } from "../file_offer.js";
import { ask, host } from "./line.js";
import { state } from "./state.js";

/** @import {Game} from "./state.js" */

let latest = "";
let writing = Promise.resolve();

export const whenKept = () => writing;

/** The game as it last stood, which needs no host. */
export const latestText = () => latest;

/** @param {Game} game */
export async function keepGame({ seating, tracings, read }) {
  const { saved } = await ask("save");
  const frontend = {
    seats: seating.seats,
    aids: state.aids,
    tracings: Object.fromEntries(tracings),
    read: Object.fromEntries(read),
  };
  const text = JSON.stringify({ ...saved, frontend });
  if (text === latest) return;
  latest = text;
  writing = host.keep(text);
}

/** @param {string} text */
export const saveToFile = (text) =>
  offer(new Blob([text, "\n"], { type: "application/json" }), `${host.document.id}.game.json`);
