// "Play" in the studio's bar. The game gets a tab of its own, so the studio stays as it is.

import { ask, Declined } from "./api.js";
import { button, icon } from "./controls.js";
import { h, once } from "./dom.js";
import { FROM_STUDIO, openPlayTab } from "./play_handover.js";
import { inTurn } from "./session.js";
import { complain, firstError, state } from "./state.js";
import { sayIn } from "./words.js";

/** Whether the text that was last examined is a scenario without errors. */
export const isPlayable = () => /** @type {any} */ (state.view).is_scenario && !firstError();

/** It waits for earlier edits, but later ones do not wait for it. */
const compileInTurn = () =>
  new Promise((resolve) => inTurn(() => resolve(ask("compiled", { text: state.text })))).catch(
    (error) => Promise.reject(error.reason === "has-errors" ? new Declined("not-playable") : error),
  );

function play() {
  try {
    if (state.viewText === state.text && !isPlayable()) throw new Declined("not-playable");
    openPlayTab(`play.html${location.search}${FROM_STUDIO}`, compileInTurn);
  } catch (error) {
    complain(error);
  }
}

export function playButton() {
  const label = sayIn("a button that starts a game", "Play");
  const attributes = { id: "play-scenario", "aria-label": label, onclick: once(play) };
  return button(attributes, icon("play"), h("span", {}, label));
}
