// The end of a game: who has won, and the playtest's replay with every boat's secrets.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { framedChart, marksOf } from "./chart.js";
import { latestText, saveToFile } from "./keeping.js";
import { showLobby } from "./lobby.js";
import { listed } from "./names.js";
import { people } from "./seats.js";

/** @import {Game} from "./state.js" */
/** @import {Post} from "./types.js" */

/** @type {(game: Game, post: Post, replay: import("../replay.js").Replay) => object} */
export function debriefScreen({ seating, standing }, { mode: { map }, words, team }, replay) {
  const winners = standing.winners ?? [];
  const side = listed(winners.map((each) => words.teams[each].name));
  const outcome = side ? say("Won by {side}.", { side }) : say("A draw.");
  const isAlone = people(seating).length === 1;
  const hasWon = isAlone ? winners.includes(team.id) : winners.length > 0;
  const verdict = isAlone && side && (hasWon ? say("You win!") : say("You lose."));
  const marks = new Map([...marksOf(map), ...replay.marks()]);
  return h(
    "main",
    { id: "debrief" },
    h(
      "header",
      { id: "result", class: hasWon ? "won" : null, role: "status" },
      h("h1", {}, verdict || outcome),
      verdict && h("p", {}, outcome),
    ),
    h("section", { id: "sea-room" }, framedChart(map, marks, { over: [replay.layer()] })),
    h(
      "section",
      { class: "station" },
      h(
        "div",
        { class: "two" },
        button(
          { id: "save-ended", onclick: () => saveToFile(latestText()) },
          say("Save to a file"),
        ),
        button({ id: "again", class: "primary", onclick: showLobby }, say("New game")),
      ),
      h("h2", {}, say("Debrief")),
      h("div", { "data-repeats": true }, replay.desk()),
    ),
  );
}
