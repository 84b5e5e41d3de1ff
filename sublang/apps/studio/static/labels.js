// What the page calls the language's keywords. A label is the keyword itself, spelled as a word,
// unless a better one stands here. `make messages` offers those keywords for translation too.

import { state } from "./state.js";
import { lookUp, say, sayIn } from "./words.js";

const spelled = (keyword) => keyword[0].toUpperCase() + keyword.slice(1).replaceAll("-", " ");

const find = (labels, key) => (Object.hasOwn(labels, key) ? labels[key] : undefined);

export const modeLabel = (mode) =>
  ({ "real-time": say("Real time"), "turn-by-turn": say("Turn by turn") })[mode];

export const blockLabel = (block) => blocks()[block] ?? spelled(block);

export const parameterLabel = (block, name) =>
  particular()[`${block}.${name}`] ??
  lookUp("label of a parameter", name) ??
  spelled(name === "note" ? "notes" : name);

/** `title` is that of the system or marker which the word names, if it names one. */
export const valueLabel = ({ block, name, row }, word, title) =>
  particular()[`${block}.${name}=${word}`] ??
  title ??
  find(values(), word) ??
  lookUp("label of a value", word) ??
  (row.choices.includes(word) ? spelled(word) : word);

/** Puts a field's label in place of each keyword that a sentence quotes, as in 'hull' or 'hull 1'. */
export const withLabels = (sentence) =>
  sentence.replace(/'([a-z-]+)( \d+)?'/g, (quoted, name, number = "") => {
    const { table } = state.setup;
    const owners = ["system", "track", ...Object.keys(table)];
    const block = owners.find((each) => Object.hasOwn(table[each], name));
    const title = block && parameterLabel(block, name) + number;
    return title ? say("“{title}”", { title }) : quoted;
  });

const blocks = () => ({
  system: say("Systems"),
  marker: say("Markers"),
  track: say("Tracks"),
  event: say("Events"),
  deck: say("Decks"),
  team: say("Teams"),
  victory: say("Victory"),
  surfacing: say("Surfacing"),
  movement: say("Movement"),
  speeds: say("Scenario gauge"),
});

const values = () => ({
  none: say("None"),
  any: say("Unlimited"),
  ignore: say("Nothing"),
  destroy: say("Destroys it"),
  detonate: say("Sets it off"),
  optional: say("optional"),
  attacks: say("Every attack"),
});

const particular = () => ({
  "scenario.start=any": say("Any water"),
  "scenario.author": say("Authors"),
  "scenario.equipment": say("Upgrade"),
  "scenario.equipment=any": say("Any"),
  "scenario.equipment=none": sayIn("equipment", "None"),
  "system.role=scenario": say("The scenario’s own"),
  "system.enabled": say("In the game"),
  "system.action=lay": say("Lay a mine"),
  "system.action=ask-sector": say("Ask for a sector"),
  "system.action=ask-position": say("Ask for a position"),
  "system.aim=path": say("Through water"),
  "system.aim=distance": say("Over islands"),
  "system.aim=line": say("Straight line"),
  "system.aim=around": say("Next to the boat"),
  "system.aim=marker": say("Marker:"),
  "system.aim=sector": say("In its own sector"),
  "system.action=event": say("Only what events say"),
  "system.costs": say("Cost of a use"),
  "system.only-on": say("Usable only on"),
  "system.only-on=any": say("Any water"),
  "system.answers": say("Answer"),
  "system.answers=one-true-one-false": say("One true, one false"),
  "system.answers=one-true": say("One true"),
  "system.kinds": say("A clue may name"),
  "system.min-range": say("Least range"),
  "system.on-mine": say("On a mine"),
  "system.splash-on-mine": say("Near a mine"),
  "system.glyph": say("Letter"),
  "system.erased-on-swap": say("Erased on a swap"),
  "system.amount": say("Mends"),
  "marker.glyph": say("Letter"),
  "event.enabled": say("In the game"),
  "event.happens-to": say("Happens to"),
  "event.happens-to=boat": say("Each boat"),
  "event.happens-to=sea": say("The sea"),
  "track.shared": say("Counted for"),
  "track.shared=no": say("Each boat"),
  "track.shared=side": say("Each side"),
  "track.shared=all": say("All together"),
  "track.max": say("Boxes"),
  "track.start": say("At the start"),
  "marker.entry-damage": say("Damage"),
  "marker.blocks": say("Blocks boats"),
  "marker.push": say("Current"),
  "marker.hides-from": say("Hides a boat from"),
  "surfacing.reveals": say("Announced on surfacing"),
  "movement.turn": say("A turn"),
  "movement.turn=move-then-use": say("A move, then a system"),
  "movement.turn=move-or-use": say("A move or a system"),
  "surfacing.safe": say("Safe at"),
  "movement.blocked-by=route": say("Its own route"),
  "movement.blocked-by=mines": say("Its own mines"),
});
