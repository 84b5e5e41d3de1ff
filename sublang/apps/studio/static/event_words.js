// What the menus of an event call the language's keywords.

import { valueLabel } from "./labels.js";
import { say, sayIn } from "./words.js";

const units = () => ({
  turns: say("rounds (turn by turn)"),
  minutes: say("minutes (real time)"),
});

const triggers = () => ({
  start: say("At the start"),
  move: say("After each move"),
  enter: say("On arriving at"),
  surface: say("On surfacing"),
  use: say("On using a system"),
  hit: say("On being hit"),
  after: say("Once, after"),
  every: say("Again and again, every"),
  blast: say("On hitting a marker"),
  enemy: say("When an enemy"),
  drawn: say("When it is drawn from the deck"),
  ...units(),
});

const conditions = () => ({
  if: say("Only if"),
  unless: say("Unless"),
  on: say("the boat is on"),
  team: say("its team is"),
  have: say("there is, on the track"),
  damage: say("its damage is"),
  after: say("so much time has passed:"),
  near: say("the boat is near"),
  meets: say("some cell has both"),
  roll: say("a die shows"),
  ...units(),
});

const effects = () => ({
  damage: say("Take damage"),
  repair: say("Mend damage"),
  gain: say("Add to a track"),
  lose: say("Subtract from a track"),
  charge: say("Change a gauge"),
  break: say("Mark a breakdown"),
  clear: say("Erase all breakdowns"),
  jump: say("Jump to the next marker"),
  reveal: say("Announce its position"),
  remove: say("Remove a marker"),
  place: say("Place a marker"),
  spread: say("Let a marker spread"),
  move: say("Move a marker"),
  all: sayIn("amount", "all"),
  full: say("fill it"),
  none: say("empty it"),
  radiation: say("Radiation"),
  cell: say("its cell"),
  sector: say("its sector"),
  row: say("its row"),
  column: say("its column"),
});

const blanks = (first) => ({
  number: first === "charge" ? say("mark boxes:") : sayIn("amount", "so much:"),
  names: say("by one of these:"),
  end: say("by any weapon"),
});

/** By the keyword that a line is about, what follows it. */
const sequels = () => ({
  "enemy use": say("uses a system"),
  "enemy surface": say("surfaces"),
  "remove end": say("from the boat’s cell"),
  "remove on": say("from every cell of"),
  "remove all": say("from the whole map"),
  "remove hit": say("where it was hit"),
  "place end": say("on the boat’s cell"),
  "place on": say("on every cell of"),
  "move north": say("one cell north"),
  "move east": say("one cell east"),
  "move south": say("one cell south"),
  "move west": say("one cell west"),
  "move toward": say("one cell toward"),
});

/** The words that stand before a condition's number or second marker, if any. */
export function linkBefore(words, { at, bounds }) {
  if (words[1] === "meets") return at === 3 && sayIn("between two markers", "and");
  if (!bounds || words[1] === "after") return null;
  return words[1] === "near" ? say("at most so many cells away:") : say("at least");
}

/** For lines.js. */
export function optionLabel({ kind, word, words = [], label }, before = []) {
  const sequel = sequels()[`${before[before[0] === "when" ? 1 : 0]} ${word || kind}`];
  if (label || sequel) return label ?? sequel;
  if (kind !== "word") return blanks(before[0])[kind];
  const labels = { when: triggers, if: conditions, unless: conditions }[words[0]] ?? effects;
  return labels()[word] ?? valueLabel({ row: { choices: [word] } }, word);
}

/** How a line begins, up to the thing that it names. */
export const choiceLabel = (words) =>
  words
    .slice(words[0] === "when" ? 1 : 0, ["when", "if", "unless"].includes(words[0]) ? 2 : 1)
    .map((word) => optionLabel({ kind: "word", word, words }))
    .join(" ");

/** For a condition that is not yet there. */
export const conditionLabel = (word) =>
  ({
    on: say("Where the boat is"),
    team: say("Which team it is"),
    have: say("How much is on a track"),
    damage: say("How damaged it is"),
    after: say("How much time has passed"),
    near: say("What the boat is near"),
    meets: say("Whether two markers meet"),
    roll: say("A roll of a die"),
  })[word];

/** For a thing that is made on the way: its entry in a menu, and the question for its title. */
export const newThing = (block) =>
  ({
    marker: [say("New marker…"), say("Name a new marker")],
    track: [say("New track…"), say("Name a new track")],
    system: [say("New system…"), say("Name a new system")],
    deck: [say("New deck…"), say("Name a new deck")],
  })[block];
