// What the menus of an event call the language's keywords.

import { valueLabel } from "./labels.js";
import { say, sayIn } from "./words.js";

const triggers = () => ({
  start: say("At the start"),
  move: say("After each move"),
  enter: say("On arriving at"),
  surface: say("On surfacing"),
  use: say("On using a system"),
  hit: say("On being hit"),
  after: say("Once, after"),
  every: say("Again and again, every"),
  turns: say("rounds (turn by turn)"),
  minutes: say("minutes (real time)"),
});

const conditions = () => ({
  if: say("Only if"),
  unless: say("Unless"),
  on: say("the boat is on"),
  team: say("its team is"),
  have: say("it has, on the track"),
  damage: say("its damage is"),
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
  remove: say("Pick up a marker"),
  place: say("Leave a marker"),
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

/** For lines.js. */
export function optionLabel({ kind, word, words = [] }, before) {
  if (kind !== "word") return blanks(before[0])[kind];
  if (word === "at-least") return say("at least");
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
    have: say("How much it has on a track"),
    damage: say("How damaged it is"),
  })[word];

/** For a thing that is made on the way: its entry in a menu, and the question for its title. */
export const newThing = (block) =>
  ({
    marker: [say("New marker…"), say("Name a new marker")],
    track: [say("New track…"), say("Name a new track")],
    system: [say("New system…"), say("Name a new system")],
  })[block];
