// The first screen: the briefing, and who plays which team.

import { button, oneOf, select } from "../controls.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { framedChart, marksOf } from "./chart.js";
import { unlessKept } from "./dialogs.js";
import { saveToFile } from "./keeping.js";
import { host, inTurn } from "./line.js";
import { teamTag } from "./names.js";
import { aidSwitch, paceChoice, paragraphs } from "./parts.js";
import { describe } from "./posts.js";
import { speechSwitch } from "./radio.js";
import { markerKey } from "./rules.js";
import { canBeLive, people, seatOptions, seatsFor } from "./seats.js";
import { changed, state } from "./state.js";
import { begin } from "./table.js";

/** @import {Description, Seating} from "./types.js" */

/** @returns {Seating} */
function usualSeating() {
  const { modes } = host.document;
  const mode = modes.find(({ id }) => id === "turn-by-turn") ?? modes[0];
  return { mode, live: true, seats: seatsFor(mode) };
}

/** @param {Partial<Seating>} [changes] */
export async function fillLobby(changes) {
  const earlier = state.lobby?.seating ?? state.game?.seating ?? usualSeating();
  const seating = { ...earlier, ...changes };
  if (seating.mode !== earlier.mode)
    Object.assign(seating, { live: true, seats: seatsFor(seating.mode, earlier.seats) });
  const reader = people(seating)[0] ?? seating.mode.teams[0].id;
  const words = await describe(seating.mode, reader, { public: true });
  changed({ lobby: { seating, words }, cursor: null });
}

export const showLobby = () => inTurn(fillLobby);

/** @param {(seating: Seating) => Partial<Seating>} change */
const reseat = (change) =>
  inTurn(async () => state.lobby && fillLobby(change(state.lobby.seating)));

/** @type {(seating: Seating, words: Description) => unknown} */
const seatRows = ({ mode, seats }, words) =>
  mode.teams.map(({ id }) =>
    h(
      "div",
      { class: "seat" },
      teamTag(words, id),
      select(
        { id: `seat-${id}`, "aria-label": words.teams[id].name },
        seatOptions(),
        seats[id],
        (/** @type {string} */ seat) => reseat((now) => ({ seats: { ...now.seats, [id]: seat } })),
      ),
    ),
  );

/** @param {Seating} seating */
function timeChoices(seating) {
  const { modes } = host.document;
  const labels = { "real-time": say("Real time"), "turn-by-turn": say("Turn by turn") };
  const options = Object.entries(labels).filter(([id]) => modes.some((mode) => mode.id === id));
  const ways = [
    ["live", say("Live")],
    ["rounds", say("In rounds")],
  ];
  return [
    modes.length > 1 &&
      oneOf("mode", "segments", say("Mode"), options, seating.mode.id, (/** @type {string} */ id) =>
        reseat(() => ({ mode: modes.find((mode) => mode.id === id) })),
      ),
    canBeLive(seating)
      ? [
          oneOf(
            "time",
            "segments",
            say("Real time"),
            ways,
            seating.live ? "live" : "rounds",
            (/** @type {string} */ way) => reseat(() => ({ live: way === "live" })),
          ),
          seating.live && paceChoice(seating),
        ]
      : seating.mode.id === "real-time" &&
        h("p", { class: "remark" }, say("People who share a device play real time in rounds.")),
  ];
}

function strandedGame() {
  const { stranded } = state;
  return (
    stranded &&
    h(
      "div",
      { id: "stranded", role: "alert" },
      h(
        "p",
        {},
        say("Your last game cannot go on: {cause}. A new game will replace it.", {
          cause: stranded.cause,
        }),
      ),
      button({ id: "save-stranded", onclick: () => saveToFile(stranded.text) }, say("Save it")),
    )
  );
}

/** @param {{seating: Seating, words: Description}} lobby */
export function lobbyScreen({ seating, words }) {
  const { mode } = seating;
  const hasPerson = people(seating).length > 0;
  const start = () =>
    unlessKept(() =>
      inTurn(async () => {
        const now = state.lobby?.seating;
        if (now && people(now).length) await begin({ ...now, live: now.live && canBeLive(now) });
      }),
    );
  return h(
    "main",
    { id: "lobby" },
    h(
      "section",
      { class: "brief" },
      strandedGame(),
      h("h2", {}, say("Briefing")),
      h("h1", {}, words.title),
      paragraphs([[words.summary, words.authors].filter(Boolean).join(" · ")], "remark"),
      paragraphs([words.briefing], "lead"),
      paragraphs(words.notes),
    ),
    h(
      "section",
      { class: "preview" },
      framedChart(mode.map, marksOf(mode.map)),
      markerKey(mode, words),
    ),
    h(
      "section",
      { class: "station seating" },
      h("h2", {}, say("Who plays")),
      mode.teams.length > 1 ? seatRows(seating, words) : teamTag(words, mode.teams[0].id),
      words.mission &&
        mode.teams.length > 1 &&
        h("p", { class: "remark" }, say("One person may play several of the boats.")),
      timeChoices(seating),
      h(
        "div",
        {},
        aidSwitch("charge", say("The computer marks the gauges")),
        aidSwitch("break", say("The computer crosses out the symbols")),
        !words.mission && aidSwitch("belief", say("Show where they can be")),
        speechSwitch(),
      ),
      !hasPerson && h("p", { class: "danger" }, say("At least one team needs a person.")),
      h(
        "div",
        { class: "two launch" },
        state.game &&
          button({ id: "back", onclick: () => changed({ lobby: null }) }, say("Back to the game")),
        button(
          { id: "start", class: "primary", disabled: !hasPerson, onclick: start },
          say("Start the game"),
        ),
      ),
    ),
  );
}
