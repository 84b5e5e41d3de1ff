// The Engineer's station: a panel for each heading, and the circuits between their symbols.

import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { badge, sign, wireColour } from "../symbol_signs.js";
import { say } from "../words.js";
import { labelled } from "./names.js";
import { aidSwitch, arrow, keyCap } from "./parts.js";
import { changed } from "./state.js";
import { order } from "./table.js";

/** @import {Panel, Post, Sheet} from "./types.js" */

/**
 * A to Z, and then AA, as on the printed sheet.
 * @type {(index: number) => string}
 */
const circuitLetter = (index) =>
  (index >= 26 ? circuitLetter(Math.floor(index / 26) - 1) : "") +
  String.fromCharCode(65 + (index % 26));

/** @type {(post: Post, sheet: Sheet, symbol: Panel["symbols"][number]) => object} */
function symbolButton({ view, words }, sheet, { id, kind }) {
  const rank = view.choices.findIndex((choice) => choice.symbol === id);
  const circuit = sheet.circuits.findIndex((symbols) => symbols.includes(id));
  const isCrossed = view.boat.breakdowns.includes(id);
  const letter = circuit >= 0 && circuitLetter(circuit);
  const meaning = words.engineer?.kinds[kind];
  const names = [
    words.engineer?.symbols[id],
    meaning?.name,
    letter && say("Circuit {letter}", { letter }),
  ];
  const onclick = () => {
    if (rank >= 0) order(view.choices[rank]);
    else if (view.asked === "break")
      changed({ hint: say("Choose a free symbol in the panel of your heading.") });
    else if (meaning) changed({ hint: labelled(meaning.name, meaning.text) });
  };
  return button(
    {
      id: `symbol-${id}`,
      class: classes(
        "lamp",
        kind,
        isCrossed && "crossed",
        rank >= 0 && "wanted",
        letter && `wired ${wireColour(circuit)}`,
      ),
      "aria-label": names.filter(Boolean).join(", "),
      "aria-pressed": isCrossed,
      title: meaning?.text,
      onclick,
    },
    sign(kind),
    letter && badge(letter, circuit),
    keyCap(rank >= 0 && rank < 9 && rank + 1),
  );
}

/** @param {Post} post */
export function engineer(post) {
  const { team, view, words } = post;
  const sheet = team.engineer;
  if (!sheet) return h("p", { class: "remark" }, say("This boat has no Engineer’s sheet."));
  /** @param {Panel} panel */
  const row = ({ direction, symbols }) => {
    const { name, initial } = words.directions[direction];
    const isDue = view.asked === "break" && view.step?.direction === direction;
    return h(
      "div",
      { class: classes("board", isDue && "due"), role: "group", "aria-label": name },
      h("b", { title: name }, arrow(direction), initial),
      h(
        "div",
        {},
        symbols.map((symbol) => symbolButton(post, sheet, symbol)),
      ),
    );
  };
  return [
    h("div", { class: "boards" }, sheet.panels.map(row)),
    aidSwitch("break", say("The computer crosses out the symbols")),
  ];
}
