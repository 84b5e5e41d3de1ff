// What is coming and when, and the decks: in short above the chart, and in full in a dialog.

import { button, icon } from "../controls.js";
import { classes, h } from "../dom.js";
import { say } from "../words.js";
import { dialogHeading, openDialog } from "./dialogs.js";
import { clockFace } from "./names.js";
import { paragraphs, rows } from "./parts.js";
import { markerKey, part } from "./rules.js";
import { shownPost } from "./state.js";

/** @import {Named, Post, Rounds} from "./types.js" */

const ROUND_SECONDS = 10; // In a live game.

/** @type {(rounds: Rounds, now: number) => number} */
function nextOf({ first, every, last }, now) {
  const round = first + every * Math.ceil(Math.max(now - first, 0) / every);
  return round > (last ?? Infinity) ? Infinity : round;
}

/**
 * Each deck and timed event that is still to come, under the next round at whose end it is due.
 * @type {(post: Post) => [number, Named[]][]}
 */
function coming({ words, view }) {
  /** @type {Map<number, Named[]>} */
  const byRound = new Map();
  for (const { kind, id, rounds } of words.timetable) {
    const round = Math.min(...rounds.map((each) => nextOf(each, view.round)));
    const rule = (kind === "deck" ? words.decks : words.teams[words.team].events)[id];
    if (round < Infinity) byRound.set(round, [...(byRound.get(round) ?? []), rule]);
  }
  return [...byRound].sort(([one], [other]) => one - other);
}

/** @type {(post: Post, round: number) => string} */
function when({ view }, round) {
  if (!round) return say("At the start");
  if (view.seconds !== null)
    return say("In {time}", { time: clockFace(Math.ceil(round * ROUND_SECONDS - view.seconds)) });
  return round === view.round ? say("After this round") : say("After round {round}", { round });
}

/** @param {Named[]} rules */
const namesOf = (rules) => rules.map(({ name }) => name).join(" · ");

/** @param {Post} post */
const decksOf = ({ words, view }) =>
  Object.entries(words.decks).map(([id, deck]) => ({
    ...deck,
    left: view.decks?.[id] ?? [],
    latest: view.heard.findLast((each) => each.deck === id)?.event,
  }));

/** @param {ReturnType<typeof decksOf>[number]} deck */
function deckLine({ name, cards, left, latest }) {
  const names = namesOf(left.map((id) => cards[id]));
  return h(
    "span",
    { class: "deck" },
    h("b", {}, name),
    latest && h("i", { class: "drawn" }, cards[latest].name),
    h("span", {}, say("Left: {cards}", { cards: names })),
  );
}

/** @param {ReturnType<typeof decksOf>[number]} deck */
function deckInFull({ name, text, cards, left, latest }) {
  /** @param {string} id */
  const card = (id) => {
    const isLeft = left.includes(id);
    const states = [id === latest && say("drawn last"), isLeft ? say("in the deck") : say("laid aside")];
    return h(
      "li",
      { class: classes(!isLeft && "laid-aside", id === latest && "drawn") },
      h("b", {}, cards[id].name),
      h("small", {}, states.filter(Boolean).join(" · ")),
      paragraphs([cards[id].text]),
    );
  };
  return part(name, paragraphs([text]), h("ul", { class: "hand" }, Object.keys(cards).map(card)));
}

function outlookInFull() {
  const post = shownPost();
  const book = post && [
    coming(post).map(([round, rules]) =>
      part(when(post, round), rows(rules.map(({ name, text }) => ({ label: name, text })))),
    ),
    decksOf(post).map(deckInFull),
    part(say("Markers"), markerKey(post.mode, post.words)),
  ];
  return [dialogHeading(say("What is coming")), h("div", { class: "rulebook", tabindex: 0 }, book)];
}

/** @param {Post} post */
export function outlook(post) {
  if (!post.words.timetable.length) return null;
  const times = coming(post).map(([round, rules]) => [
    h("b", { class: classes(round === post.view.round && "now") }, when(post, round)),
    h("span", {}, namesOf(rules)),
  ]);
  return button(
    {
      id: "outlook",
      title: say("What is coming"),
      onclick: () => openDialog("sea-state", outlookInFull),
    },
    h("span", { class: "times" }, times.length ? times : say("Nothing more is due.")),
    decksOf(post).map(deckLine),
    icon("forward"),
  );
}
