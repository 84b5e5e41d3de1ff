// The Playtest tab. It asks for one batch of games after another, beside the queue of edits.

import { ask } from "./api.js";
import { button, group, oneOf, select } from "./controls.js";
import { classes, h, once, remembered } from "./dom.js";
import { firstErrorButton } from "./findings.js";
import { modeLabel } from "./labels.js";
import { Replay } from "./replay.js";
import { refresh } from "./session.js";
import { changed, complain, currentMap, fileKey, forgetProblem, state } from "./state.js";
import { attempt } from "./storage.js";
import { language, say } from "./words.js";

let skill = "veteran";
// By mode, the file's last playtest that gave an answer: what was `asked`, the `answer` so far, the
// `language` of that, and the `game` that is replayed.
let runs = {};
let playing = null; // The playtest under way. Its first answer makes it one of the `runs`.

const shownRun = () => runs[state.mode];

/** The text, or a file that it rests on, is not what was played. */
const isStale = (run) =>
  run.answer.rules !== state.view.rules || (run.asked.text ?? state.viewText) !== state.text;

const isOnChart = () => state.tab === "playtest" && shownRun() && !isStale(shownRun());

const shownReplay = () => (isOnChart() ? shownRun().replay : null);

const storageKey = () => `sublang playtests ${fileKey()}`;

/** For a reload of this tab. The text stays out, since it may be an unsaved draft. */
function keepRuns() {
  const kept = Object.entries(runs).map(([mode, { asked, answer, language }]) => [
    mode,
    { asked: { ...asked, text: undefined }, answer, language, game: "" },
  ]);
  attempt(() => sessionStorage.setItem(storageKey(), JSON.stringify(Object.fromEntries(kept))));
}

/** Undefined if it failed. */
function askAbout(run, name, fields, onError = complain) {
  const request = { text: state.text, ...run.asked, rules: run.answer?.rules, language, ...fields };
  return ask(name, request).catch((error) => {
    onError(error);
    if (error.reason === "out-of-date") refresh();
  });
}

async function start() {
  forgetProblem();
  refresh(); // The view must know the same parent files as the games.
  const run = { asked: { text: state.text, mode: state.mode, skill }, game: "" };
  playing = run;
  changed();
  while (playing === run) {
    run.language = language;
    const answer = await askAbout(run, "playtest", { play: true, tallies: run.answer?.tallies });
    if (playing !== run) return;
    if (answer) {
      if (!run.answer) runs[run.asked.mode]?.replay?.pause();
      runs[run.asked.mode] = Object.assign(run, { answer });
      keepRuns();
    }
    if (!(answer?.progress < 1) || run.asked.text !== state.text) playing = null;
    changed();
  }
}

function stop() {
  playing = null;
  changed();
}

async function showGame(game) {
  const run = shownRun();
  run.replay?.pause();
  Object.assign(run, { game, gameLanguage: language, replay: null });
  changed();
  const fields = { game: Number(game), tallies: run.answer.tallies };
  const frames = game !== "" && (await askAbout(run, "replay", fields));
  if (frames && run.game === game) run.replay = new Replay(frames, changed);
  changed();
}

/** Results whose rules are no longer to be had stay in the words that they have. */
async function reword(run) {
  const wanted = (run.language = language);
  const fields = { play: false, tallies: run.answer.tallies };
  const answer = await askAbout(run, "playtest", fields, () => {});
  if (answer && run.language === wanted) run.answer = answer;
  changed();
}

const openRuns = remembered((key) => {
  for (const run of Object.values(runs)) run.replay?.pause();
  runs = JSON.parse(attempt(() => sessionStorage.getItem(key)) ?? "{}");
  stop();
});

export function followPlaytest() {
  openRuns(storageKey());
  const run = shownRun();
  if (isOnChart() && run.game !== "" && run.gameLanguage !== language) showGame(run.game);
  if (run && run !== playing && run.language !== language) reword(run);
}

export const playtestLayer = () => isOnChart() && (shownReplay()?.layer() ?? shownRun().answer.heat);

const marksOf = remembered((replay) => replay?.marks());

/** Where the replay on the chart has the markers that come and go, if one is shown. */
export const replayedMarks = () => marksOf(shownReplay(), shownReplay()?.at);

function controls() {
  const skills = [
    ["novice", say("Novices")],
    ["table", say("Mishearing")],
    ["veteran", say("Veterans")],
    ["ace", say("Aces")],
  ];
  const choose = (chosen) => {
    skill = chosen;
    changed();
  };
  const canStart = state.view.is_scenario && currentMap();
  return group(
    say("Computer crews"),
    oneOf("skill", "segments", say("Computer crews"), skills, skill, choose),
    playing
      ? button({ id: "stop", class: "wide", onclick: once(stop) }, say("Stop"))
      : button(
          { id: "start", class: "wide primary", disabled: !canStart, onclick: once(start) },
          say("Start a playtest"),
        ),
    !playing && firstErrorButton("playtest-error"),
    playing && h("progress", { "aria-label": say("Playtest"), value: playing.answer?.progress ?? 0 }),
    playing?.answer?.stage && h("p", { class: "aside" }, playing.answer.stage),
    !playing &&
      !shownRun() &&
      h("p", { class: "aside" }, say("They play this mode many times, to see who wins.")),
  );
}

function replays(run) {
  const { replays, heat_key } = run.answer;
  const options = [["", say("Game to replay")], ...replays];
  return h(
    "section",
    { class: "card desk" },
    h("h3", {}, say("Replay")),
    select({ id: "game", "aria-label": say("Game to replay") }, options, run.game, showGame),
    run.replay?.desk() ?? h("p", { class: "aside" }, heat_key),
  );
}

function results(run) {
  const { answer } = run;
  const [fairness, ...others] = answer.cards;
  return h(
    "div",
    { id: "results", class: classes(isStale(run) && "stale") },
    h(
      "div",
      { class: "card" },
      isStale(run) &&
        h("p", { id: "stale" }, say("The scenario has changed since these games. Start again.")),
      h("b", { id: "played" }, `${modeLabel(run.asked.mode)} · ${answer.played}`),
      answer.assumptions && h("p", { class: "aside" }, answer.assumptions),
    ),
    fairness,
    isOnChart() && replays(run),
    others,
    h("p", { class: "card aside" }, answer.caveats.join(" ")),
  );
}

export const playtestTab = () =>
  h("div", { class: "playtest" }, controls(), shownRun() && results(shownRun()));
