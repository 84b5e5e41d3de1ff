// Rules of one's own: the sections for tracks, events and decks, and what a system shows of them.

import { creator } from "./attempts.js";
import { button, group } from "./controls.js";
import { deleteButton } from "./deleting.js";
import { h } from "./dom.js";
import { deckTimes, eventLists } from "./event_lists.js";
import { fieldRows, formsOf, formTitle, titleIn } from "./fields.js";
import { blockLabel, modeLabel } from "./labels.js";
import { movers } from "./parts.js";
import { choose, chosenForm, picker, scope } from "./pickers.js";
import { forAll } from "./reach.js";
import { refresh } from "./session.js";
import { changed, state } from "./state.js";
import { say } from "./words.js";

const newest = (block) => formsOf(block).at(-1).name;

/** What they are, which one is shown, and the way to a new one. */
function chooser(block, about, naming) {
  const id = `new-${block}`;
  const chooseNewest = () => choose(block, newest(block));
  return group(
    blockLabel(block),
    formsOf(block).length ? picker(block) : h("p", { class: "legend" }, about),
    creator(id, naming, (title) => ({ kind: id, title }), chooseNewest),
  );
}

export function tracksSection() {
  const form = chosenForm("track");
  const about = say(
    "A track is a number that each boat has, such as points, cargo or air. Events change it, a system can cost some, and enough of it can win the game.",
  );
  return [
    form && scope(),
    chooser("track", about, say("Name a new track")),
    form && group(formTitle(form), fieldRows(form), deleteButton(form)),
  ];
}

function reading({ sentence, mode, teams }) {
  const readers = [mode && modeLabel(mode), ...teams.map((team) => titleIn("team", team))];
  const heading = readers.filter(Boolean).join(" · ");
  return h("p", {}, heading && h("b", {}, heading), sentence || say("Nothing happens."));
}

const isWhom = ({ name }) => name === "happens-to";

/** The menus are large, so a view has them for one event only. */
function composed(form) {
  const { name } = form;
  if (state.formsEvent !== name) {
    state.formsEvent = name;
    refresh();
  }
  const { event } = state.view;
  if (event?.name !== name) return null;
  return [
    forAll() && h("div", { class: "group" }, forAll()),
    h("div", { class: "group" }, fieldRows(form, isWhom)),
    eventLists(event),
    group(
      say("On the crews’ sheets"),
      h("div", { id: "reading", "aria-live": "polite" }, event.reading.map(reading)),
    ),
  ];
}

function order({ name }) {
  const { event } = state.view;
  if (event?.name !== name || !event.moves.length) return null;
  return group(
    say("Order of the events"),
    h("p", { class: "legend" }, say("If several happen at once, they run in the order shown.")),
    movers("event", event.moves, { kind: "move-event", name }),
  );
}

export function eventsSection() {
  const form = chosenForm("event");
  const about = say(
    "An event is a rule of your own: when something happens, something follows. A port may repair a boat, a treasure earn it points, the ice close in on it.",
  );
  return [
    chooser("event", about, say("Name a new event")),
    form && [
      h("div", { id: "composer" }, composed(form)),
      order(form),
      scope({ byTeam: false }),
      group(
        formTitle(form),
        fieldRows(form, (field) => !isWhom(field)),
        deleteButton(form),
      ),
    ],
  ];
}

function showEvent(name) {
  choose("event", name);
  changed({ tab: "rules", section: "events" });
}

function eventLink(name) {
  const title = titleIn("event", name);
  const label = say("Show the event “{title}”", { title });
  return button({ class: "lead", onclick: () => showEvent(name) }, label);
}

function cards({ name: deck, cards: names }) {
  const adding = (title) => ({ kind: "new-event", title, deck });
  return group(
    say("Its cards"),
    h("p", { class: "legend" }, say("Each card is an event, which happens when it is drawn.")),
    names.map(eventLink),
    creator("new-card", say("Name a new card"), adding, () => showEvent(newest("event"))),
  );
}

export function decksSection() {
  const form = chosenForm("deck");
  const deck = form && { name: form.name, ...state.view.decks[form.name] };
  const about = say(
    "A deck brings chance, such as weather: from time to time, one of its cards is drawn in the open. When all are drawn, they are shuffled again.",
  );
  return [
    chooser("deck", about, say("Name a new deck")),
    form && [
      h("div", { id: "composer" }, deckTimes(deck), cards(deck)),
      group(formTitle(form), fieldRows(form), deleteButton(form)),
    ],
  ];
}

/** For the form of a system: the events that it sets off, and a track for it to cost. */
export function ownRulesOf(form) {
  const { name: system, team } = form;
  const listeners = Object.hasOwn(state.view.listeners, system) ? state.view.listeners[system] : [];
  const maker = (block, purpose, naming, afterwards) => [
    h("label", { for: `system-${block}`, class: "legend" }, purpose),
    creator(
      `system-${block}`,
      naming,
      (title) => ({ kind: `new-${block}`, title, system, team, mode: state.formsMode }),
      afterwards,
    ),
  ];
  return group(
    say("Rules of your own"),
    listeners.map(eventLink),
    maker("event", say("Let more happen when it is used:"), say("Name a new event"), () =>
      showEvent(newest("event")),
    ),
    maker("track", say("Let a use cost something new:"), say("Name a new track")),
  );
}
