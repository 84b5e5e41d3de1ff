// The Playtest tab. It asks for one batch of games after another, beside the queue of edits.

import { ask } from "./api.js";
import { button, group, oneOf, select } from "./controls.js";
import { classes, h, once, remembered } from "./dom.js";
import { firstErrorButton } from "./findings.js";
import { modeLabel } from "./labels.js";
import { Replay } from "./replay.js";
import { changed, complain, currentMap, fileKey, forgetProblem, state } from "./state.js";
import { language, say } from "./words.js";

let skill = "veteran";
// The last playtest: what was `asked`, the `answer` so far, and the `game` that is replayed.
let run = null;

const isStale = () => run.asked.text !== state.text;

const isOnChart = () =>
  state.tab === "playtest" && run?.answer && !isStale() && run.asked.mode === state.mode;

/** Undefined if it failed. */
function askAbout(own, name, fields) {
  const request = { ...own.asked, rules: own.answer?.rules, language, ...fields };
  return ask(name, request).catch((error) => void complain(error));
}

async function batch(own, play) {
  const answer = await askAbout(own, "playtest", { play, tallies: own.answer?.tallies });
  if (answer && own.isPlaying === play) own.answer = answer;
  return answer;
}

async function start() {
  forgetProblem();
  run?.replay?.pause();
  const own = { asked: { text: state.text, mode: state.mode, skill }, isPlaying: true, game: "" };
  run = own;
  changed();
  while (own.isPlaying) {
    const answer = await batch(own, true);
    if (!(answer?.progress < 1) || own.asked.text !== state.text) own.isPlaying = false;
    changed();
  }
}

function stop() {
  run.isPlaying = false;
  changed();
}

async function showGame(game) {
  const own = run;
  own.replay?.pause();
  Object.assign(own, { game, replay: null });
  changed();
  const frames = game !== "" && (await askAbout(own, "replay", { game: Number(game) }));
  if (frames && own.game === game) own.replay = new Replay(frames, changed);
  changed();
}

const reword = remembered(async () => {
  if (!run?.answer) return;
  if (run.game !== "") showGame(run.game);
  if (!run.isPlaying) await batch(run, false);
  changed();
});

const dropForFile = remembered(() => {
  if (!run) return;
  run.replay?.pause();
  stop();
  run = null;
});

export function followPlaytest() {
  dropForFile(fileKey());
  reword(language);
}

export const playtestLayer = () => isOnChart() && (run.replay?.layer() ?? run.answer.heat);

function controls() {
  const skills = [
    ["novice", say("Novices")],
    ["veteran", say("Veterans")],
  ];
  const choose = (chosen) => {
    skill = chosen;
    changed();
  };
  const canStart = state.view.is_scenario && currentMap();
  return group(
    say("Computer crews"),
    oneOf("skill", "segments", say("Computer crews"), skills, skill, choose),
    run?.isPlaying
      ? button({ id: "stop", class: "wide", onclick: once(stop) }, say("Stop"))
      : button(
          { id: "start", class: "wide primary", disabled: !canStart, onclick: once(start) },
          say("Start a playtest"),
        ),
    !run?.isPlaying && firstErrorButton("playtest-error"),
    run?.isPlaying && h("progress", { "aria-label": say("Playtest"), value: run.answer?.progress ?? 0 }),
    !run && h("p", { class: "aside" }, say("They play this mode many times, to see who wins.")),
  );
}

function replays({ replays, heat_key }) {
  const options = [["", say("Game to replay")], ...replays];
  return h(
    "section",
    { class: "card desk" },
    h("h3", {}, say("Replay")),
    select({ id: "game", "aria-label": say("Game to replay") }, options, run.game, showGame),
    run.replay?.desk() ?? h("p", { class: "aside" }, heat_key),
  );
}

function results(answer) {
  const [fairness, ...others] = answer.cards;
  return h(
    "div",
    { id: "results", class: classes(isStale() && "stale") },
    h(
      "div",
      { class: "card" },
      isStale() &&
        h("p", { id: "stale" }, say("The scenario has changed since these games. Start again.")),
      h("b", { id: "played" }, `${modeLabel(run.asked.mode)} · ${answer.played}`),
      answer.assumptions && h("p", { class: "aside" }, answer.assumptions),
    ),
    fairness,
    isOnChart() && replays(answer),
    others,
    h("p", { class: "card aside" }, answer.caveats.join(" ")),
  );
}

export const playtestTab = () =>
  h("div", { class: "playtest" }, controls(), run?.answer && results(run.answer));
