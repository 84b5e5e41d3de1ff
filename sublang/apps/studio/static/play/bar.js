// The top bar, with the round or the clock, and the menu behind it.

import { button, icon, iconButton, select } from "../controls.js";
import { h } from "../dom.js";
import { choose, language, languageCodes, say } from "../words.js";
import { askToResign, closingButton, dialogHeading, openDialog } from "./dialogs.js";
import { latestText, saveToFile } from "./keeping.js";
import { inTurn } from "./line.js";
import { togglePause } from "./live.js";
import { fillLobby, showLobby } from "./lobby.js";
import { clockFace, hasSunk, teamTag } from "./names.js";
import { openFromFile } from "./opening.js";
import { paceChoice } from "./parts.js";
import { speechSwitch } from "./radio.js";
import { showRules } from "./rules.js";
import { changed, shownPost, state } from "./state.js";
import { carryOn } from "./table.js";

/** @import {Description, Post} from "./types.js" */

function languageChoice() {
  /** @param {string} code */
  const option = (code) => {
    const tag = code.replace("_", "-");
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? code;
    return [code, name[0].toUpperCase() + name.slice(1)];
  };
  return select(
    { id: "language", "aria-label": say("Language") },
    languageCodes().map(option),
    language,
    (/** @type {string} */ code) => {
      choose(code);
      changed({ hint: "", problem: "" });
      if (state.lobby) inTurn(fillLobby);
      carryOn();
    },
  );
}

function menu() {
  const { game, lobby } = state;
  const post = shownPost();
  return [
    dialogHeading(say("Menu")),
    !lobby && closingButton("new-game", say("New game"), showLobby),
    game &&
      closingButton("save-game", say("Save to a file"), () =>
        inTurn(async () => saveToFile(latestText())),
      ),
    closingButton("open-game", say("Open a saved game…"), openFromFile),
    post &&
      !hasSunk(post, post.team.id) &&
      button({ id: "resign", onclick: askToResign }, say("Resign")),
    !lobby && [languageChoice(), game?.seating.live && paceChoice(game.seating), speechSwitch()],
  ];
}

/**
 * When the clock ends the game; Infinity if the crew knows of no end in this unit.
 * @type {(post: Post, unit: "turns" | "minutes") => number}
 */
const deadline = ({ mode, words }, unit) =>
  Math.min(
    ...mode.teams
      .filter(({ id }) => !words.teams[id].secret_orders)
      .flatMap(({ victory }) => victory.flatMap((line) => line[unit] ?? [])),
  );

/** @param {Post} post */
function time(post) {
  const { round, seconds } = post.view;
  const last = deadline(post, seconds === null ? "turns" : "minutes");
  if (!round) return say("Set-up");
  if (seconds !== null)
    return [seconds, last * 60].filter(Number.isFinite).map(clockFace).join(" / ");
  if (last === Infinity) return say("Round {round}", { round });
  return say("Round {round} of {last}", { round, last });
}

/** @param {Description} words */
export function bar(words) {
  const { game, lobby } = state;
  const post = shownPost();
  const canPause =
    post && game && (game.seating.live ? post.view.round > 0 : hasSunk(post, post.team.id));
  return h(
    "header",
    { id: "bar" },
    h("img", {
      src: new URL("../icon.svg", import.meta.url),
      alt: "sublang",
      width: 34,
      height: 34,
    }),
    h(
      "div",
      { class: "heading" },
      !lobby && h("h1", {}, words.title),
      post &&
        h("p", {}, teamTag(words, post.team.id), " · ", h("span", { id: "clock" }, time(post))),
    ),
    canPause &&
      iconButton(game.isPaused ? "play" : "pause", game.isPaused ? say("Go on") : say("Pause"), {
        id: "pause",
        class: game.isPaused ? "primary" : null,
        onclick: () => togglePause(game),
      }),
    lobby && languageChoice(),
    button({ id: "show-rules", onclick: showRules }, icon("hint"), say("Rules")),
    button({ id: "show-menu", onclick: () => openDialog("menu", menu) }, say("Menu")),
  );
}
