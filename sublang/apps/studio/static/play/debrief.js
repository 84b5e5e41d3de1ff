// The end of a game: who has won, and the playtest's replay with every boat's secrets.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { framedChart, marksOf } from "./chart.js";
import { latestText, saveToFile } from "./keeping.js";
import { showLobby } from "./lobby.js";
import { listed, teamTag } from "./names.js";
import { rows } from "./parts.js";
import { people } from "./seats.js";

/** @import {Game} from "./state.js" */
/** @import {Post} from "./types.js" */

/**
 * The heading of the result, any line under it, and whether there is cause to cheer.
 * @type {(game: Game, post: Post) => [string, string, boolean]}
 */
function result({ seating, standing }, { words, team }) {
  const winners = standing.winners ?? [];
  const side = listed(winners.map((each) => words.teams[each].name));
  if (words.mission)
    return [side ? say("The mission is won!") : say("The mission is lost."), "", !!side];
  if (!side) return [say("A draw."), "", false];
  const outcome = say("Won by {side}.", { side });
  if (people(seating).length > 1) return [outcome, "", true];
  const hasWon = winners.includes(team.id);
  return [hasWon ? say("You win!") : say("You lose."), outcome, hasWon];
}

/** @param {import("./types.js").Description[]} unsealed */
const secretOrders = (unsealed) =>
  unsealed.length > 0 && [
    h("h2", {}, say("Secret orders")),
    unsealed.map((words) => [
      teamTag(words, words.team),
      rows(words.orders.filter(({ id }) => id === "victory" || id === "clock")),
    ]),
  ];

/** @type {(game: Game, post: Post, replay: import("../replay.js").Replay) => object} */
export function debriefScreen(game, post, replay) {
  const { map } = post.mode;
  const [heading, outcome, hasWon] = result(game, post);
  const marks = new Map([...marksOf(map), ...replay.marks()]);
  return h(
    "main",
    { id: "debrief" },
    h(
      "header",
      { id: "result", class: hasWon ? "won" : null, role: "status" },
      h("h1", {}, heading),
      outcome && h("p", {}, outcome),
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
      secretOrders(game.unsealed ?? []),
    ),
  );
}
