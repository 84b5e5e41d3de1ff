// The two lists of an event, as menus: what sets it off, and what follows. A deck has the first.

import { attempt, creator, refusalNote } from "./attempts.js";
import { button, group, icon, iconButton, toggle } from "./controls.js";
import { byId, h } from "./dom.js";
import { choiceLabel, conditionLabel, linkBefore, newThing, optionLabel } from "./event_words.js";
import { formsOf, formTitle, titleIn } from "./fields.js";
import { addMenu, lineList } from "./lines.js";
import { chooseBrush } from "./palette.js";
import { refusal } from "./refusals.js";
import { changed, state } from "./state.js";
import { say } from "./words.js";

const NEW = "+"; // Before a kind of thing, it stands for one that has yet to be named.

let waiting = null; // A change that needs such a thing: its fields, and the text that it is for.

const placeOf = ({ kind, name, list, at }) => `${kind}-${name}-${list}-${at ?? "add"}`;

/** A new line may land above what is on screen, so the focus goes to it. */
function followNewLine({ kind, name, list, at, reset }) {
  if (at !== undefined || reset) return undefined;
  const form = () => (kind === "deck" ? state.view.decks[name] : state.view.event);
  const old = form()[list].lines.map(({ words }) => String(words));
  return () => {
    const lines = form()?.[list].lines ?? [];
    const added = lines.findIndex(({ words }, index) => String(words) !== old[index]);
    const menu = () => byId(`${list}-${added}`)?.querySelector("select");
    requestAnimationFrame(() => waiting || menu()?.focus());
  };
}

function send(fields) {
  const word = fields.words?.find((each) => each.startsWith(NEW));
  waiting = word && { fields, word, text: state.text };
  if (!word) return attempt(placeOf(fields), fields, { afterwards: followNewLine(fields) });
  changed();
  queueMicrotask(() => byId("name-new").focus());
}

/** A built-in marker that is not on the map is never chosen unasked, so here is the way to it. */
function naming({ fields, word }) {
  const block = word.slice(NEW.length);
  const other = (form) => {
    const words = fields.words.map((each) => (each === word ? form.name : each));
    return button({ onclick: () => send({ ...fields, words }) }, formTitle(form));
  };
  const close = () => {
    waiting = null;
    changed();
  };
  return h(
    "div",
    { id: "naming" },
    h("b", {}, choiceLabel(fields.words)),
    iconButton("cross", say("Close"), { onclick: close }),
    creator("name-new", newThing(block)[1], (title) => ({ ...fields, title }), close),
    block === "marker" && h("p", {}, say("Or take:"), formsOf(block).map(other)),
  );
}

function paintButton(marker) {
  const onclick = () => {
    chooseBrush(`mark ${marker}`);
    changed({ tab: "map" });
  };
  const title = titleIn("marker", marker);
  const label = say("“{title}” is not on the map yet: paint it", { title });
  return button({ class: "lead paint", onclick }, label);
}

/** The question for a title, or the reason for a refusal, where the change was asked for. */
function replies(fields) {
  const isHere = waiting?.text === state.text && placeOf(waiting.fields) === placeOf(fields);
  return [isHere && naming(waiting), refusalNote(placeOf(fields))];
}

/** In the page's words, and without the keywords that the menus' labels already say. */
function shown(line, heading) {
  const titled = (word, title) =>
    word.startsWith(NEW) ? { en: newThing(word.slice(NEW.length))[0] } : title;
  const isSaid = ({ at, options, chosen }) =>
    options[chosen].kind === "word" && ["when", "breakdowns"].includes(line.words[at]);
  const link = (label) => (label ? [{ options: [{ kind: "word", label }], chosen: 0, at: 0 }] : []);
  const slots = line.slots
    .filter((slot) => !isSaid(slot))
    .flatMap((slot) => [
      ...link(line.kind === "condition" && linkBefore(line.words, slot)),
      {
        ...slot,
        options: slot.options.map((each) => ({ ...each, title: titled(each.word, each.title) })),
        names: slot.names?.map(([name, title]) => [name, titled(name, title)]),
      },
    ]);
  return { ...line, slots, sentence: { en: heading } };
}

function origin(about, { own, from }) {
  if (!from) return null;
  if (!own) return h("p", {}, h("span", { class: "origin" }, say("from {source}", { source: from })));
  const onclick = () => send({ ...about, reset: true });
  const back = [icon("reset"), say("Back to the inherited lines")];
  return h("p", {}, button({ id: `${about.list}-reset`, class: "origin", onclick }, back));
}

function triggers(kind, event, heading) {
  const about = { kind, name: event.name, list: "when" };
  const lines = event.when.lines.map((line, at) => shown(line, at ? say("Or") : say("When")));
  const options = {
    label: optionLabel,
    change: (change) => send({ ...about, ...change }),
    adding: say("Add another occasion…"),
    extra: ({ unplaced }, at) => [unplaced && paintButton(unplaced), replies({ ...about, at })],
  };
  return group(
    heading,
    lineList("when", { ...event.when, lines }, options),
    replies(about),
    origin(about, event.when),
  );
}

function body(event) {
  const about = { kind: "event", name: event.name, list: "body" };
  const change = (fields) => send({ ...about, ...fields });
  const heading = (line) => {
    if (line.kind === "condition") return say("Condition");
    if (line.on_marker) return say("Effect on the map");
    if (event.is_of_the_sea) return say("Effect for all");
    return line.on_attacker ? say("Effect on the attacker") : say("Effect on the boat");
  };
  const extra = ({ kind, on_attacker, on_marker, unplaced }, at) => [
    kind === "effect" &&
      ((event.has_attacker && !on_marker) || on_attacker) &&
      toggle(`body-${at}-attacker`, say("On the attacker instead"), on_attacker, (ticked) =>
        change({ at, on_attacker: ticked }),
      ),
    unplaced && paintButton(unplaced),
    replies({ ...about, at }),
  ];
  const lines = event.body.lines.map((line) => shown(line, heading(line)));
  const options = { label: optionLabel, change, extra, adding: say("Add an effect…") };
  const adding = say("Add a condition…");
  const conditions = event.conditions.map(({ word }, at) => [String(at), conditionLabel(word)]);
  return group(
    say("What follows"),
    lineList("body", { ...event.body, lines }, { ...options, ordered: true }),
    addMenu("condition-add", adding, conditions, (at) =>
      change({ words: event.conditions[at].words }),
    ),
    replies(about),
    h("p", { class: "legend" }, say("It runs from the top, and stops where a condition fails.")),
    origin(about, event.body),
  );
}

const inDoubt = () => h("p", { class: "group" }, refusal("mend-first"));

export function eventLists(event) {
  const heading = event.is_of_the_sea ? say("When it happens") : say("When it happens to a boat");
  return event.is_doubtful ? inDoubt() : [triggers("event", event, heading), body(event)];
}

export const deckTimes = (deck) =>
  deck.is_doubtful ? inDoubt() : triggers("deck", deck, say("When a card is drawn"));
