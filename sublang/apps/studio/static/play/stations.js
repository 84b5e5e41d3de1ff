// The screen of a game: the chart amid the four stations, or the cover that hides them.

import { button, oneOf } from "../controls.js";
import { classes, h } from "../dom.js";
import { say } from "../words.js";
import { captain, prompt } from "./captain.js";
import { captainsChart } from "./chart.js";
import { engineer } from "./engineer.js";
import { firstMate, tallies } from "./first_mate.js";
import { colourOf, teamTag } from "./names.js";
import { outlook } from "./outlook.js";
import { news, radio } from "./radio.js";
import { changed, state } from "./state.js";

/** @import {Game} from "./state.js" */
/** @import {Post} from "./types.js" */

/** @type {(game: Game, post: Post) => object} */
export function stationsScreen(game, post) {
  const { asked } = post.view;
  const due = { charge: "mate", break: "engineer" }[asked ?? ""] ?? (asked && "captain");
  const names = {
    captain: say("Captain"),
    mate: say("First Mate"),
    engineer: say("Engineer"),
    radio: post.words.mission ? say("Log") : say("Radio Operator"),
  };
  /** @type {(id: keyof typeof names, content: unknown) => object} */
  const station = (id, content) =>
    h(
      "section",
      { id, class: classes("station", id === due && "due", id === state.station && "chosen") },
      h("h2", {}, names[id]),
      content,
    );
  return h(
    "main",
    { id: "stations", "data-asked": asked },
    h("section", { id: "sea-room" }, outlook(post), captainsChart(post)),
    h(
      "div",
      { id: "call", "aria-live": "polite" },
      h("p", { id: "prompt" }, prompt(game, post)),
      h("p", { id: "hint" }, state.hint),
    ),
    oneOf(
      "station",
      "tabs",
      say("Stations"),
      Object.entries(names),
      state.station,
      (/** @type {string} */ id) => changed({ station: id, hint: "" }),
    ),
    station("captain", captain(game, post)),
    h(
      "div",
      { id: "below-deck" },
      station("mate", firstMate(post)),
      station("engineer", engineer(post)),
    ),
    station("radio", radio(post)),
    h(
      "div",
      { id: "news" },
      h("p", { id: "tallies" }, tallies(post)),
      h("ol", { class: "log", "aria-live": "polite" }, news(post)),
    ),
  );
}

/** @type {(game: Game, post: Post) => object} */
export function coverScreen(game, { words }) {
  const team = words.teams[game.crew].name;
  const onclick = () => {
    game.isCovered = false;
    changed();
  };
  return h(
    "main",
    { id: "cover", tabindex: -1, class: colourOf(words, game.crew) },
    teamTag(words, game.crew),
    h("p", {}, say("Pass the device to {team}. Everyone else looks away.", { team })),
    button(
      { id: "uncover", class: "primary", onclick },
      say("Show the stations of {team}", { team }),
    ),
  );
}
