// Starts Play, and draws it after each change. It knows only what its host gives any frontend.

import { button, iconButton } from "../controls.js";
import { byId, h, patch } from "../dom.js";
import { say } from "../words.js";
import { bar } from "./bar.js";
import { followOnChart } from "./chart.js";
import { debriefScreen } from "./debrief.js";
import { dialog } from "./dialogs.js";
import { latestText, saveToFile } from "./keeping.js";
import { onKey } from "./keys.js";
import { inTurn, useHost } from "./line.js";
import { startClock } from "./live.js";
import { fillLobby, lobbyScreen } from "./lobby.js";
import { recallGame } from "./opening.js";
import { ignoreDoubleClicks } from "./pointing.js";
import { changed, onChange, shownPost, state } from "./state.js";
import { coverScreen, stationsScreen } from "./stations.js";

/** @type {Element | null} The first mark that was on offer when the page was last drawn. */
let lastWanted = null;

async function takeUpGame() {
  await recallGame();
  if (!state.game) await fillLobby();
}

function trouble() {
  if (state.isLost && latestText())
    return h(
      "div",
      {},
      h("p", {}, say("The game cannot go on here, but you can still save it.")),
      button({ id: "rescue", onclick: () => saveToFile(latestText()) }, say("Save to a file")),
    );
  const close = iconButton("cross", say("Close"), { onclick: () => changed({ problem: "" }) });
  return state.problem && h("div", {}, h("p", {}, state.problem), close);
}

function screen() {
  const { game, lobby } = state;
  const post = game?.posts.get(game.crew);
  if (lobby) return lobbyScreen(lobby);
  if (!game || !post) return null;
  if (game.replay) return debriefScreen(game, post, game.replay);
  return game.isCovered ? coverScreen(game, post) : stationsScreen(game, post);
}

/** @param {HTMLElement} root */
function draw(root) {
  const { game, lobby } = state;
  const words = (lobby ?? game?.posts.get(game.crew))?.words;
  if (words) document.title = `${words.title} – sublang`;
  const hadFocus = document.activeElement;
  patch(
    root,
    words && bar(words),
    h("div", { id: "banner", role: "alert" }, trouble()),
    screen(),
    dialog(),
  );
  const opened = root.querySelector("dialog");
  if (opened && !opened.open) opened.showModal();
  // The keyboard goes on from the new screen when the control that had it is gone.
  if (!opened && !hadFocus?.isConnected)
    (byId("cover") ?? byId("chart"))?.focus({ preventScroll: true });
  followOnChart(shownPost());
  const wanted = root.querySelector(".wanted");
  if (wanted !== lastWanted)
    wanted?.closest(".board, .gauges")?.scrollIntoView({ block: "nearest" });
  lastWanted = wanted;
  root.dataset.settled = String(state.tasks === 0);
}

/**
 * @param {HTMLElement} root
 * @param {import("./types.js").Host} host
 */
export async function start(root, host) {
  useHost(host);
  root.classList.add("play");
  onChange(() => draw(root));
  ignoreDoubleClicks(root);
  addEventListener("keydown", onKey);
  await inTurn(takeUpGame);
  startClock();
}
