// Statements with several values, each as a row of choices, and lists of them. What may be chosen
// comes from the server (ide/wordings.py): a line has its `words`, and `slots` with options.

import { iconButton, select } from "./controls.js";
import { byId, h } from "./dom.js";
import { say, titleOf } from "./words.js";

/** `label(option, before)` names an option that is no name, given the words before it. */
const named = (label, before) => (option, index) => [
  String(index),
  option.kind === "name" ? titleOf(option.title, option.word) : label(option, before),
];

function slotControls(id, { words }, slot, label, set) {
  const before = words.slice(0, slot.at);
  const options = slot.options.map(named(label, before));
  const { kind } = slot.options[slot.chosen];
  const position = say("Part {number} of this rule", { number: slot.at + 1 });
  const choose = (index) => set(slot.options[index].words);
  const onchange = ({ target }) => {
    if (target.reportValidity()) set(words.with(slot.at, String(Number(target.value))));
  };
  const tick = ({ target }) => {
    const ticked = [...byId(`${id}-names`).querySelectorAll(":checked")];
    if (ticked.length) set([...before, ...ticked.map((box) => box.name)]);
    else target.checked = true;
  };
  const box = ([name, title]) =>
    h(
      "label",
      { "data-value": name },
      h("input", {
        type: "checkbox",
        name,
        checked: words.includes(name, slot.at),
        onchange: tick,
      }),
      titleOf(title, name),
    );
  return [
    options.length > 1 || kind === "name"
      ? select({ id, "aria-label": position }, options, String(slot.chosen), choose)
      : kind === "word" && h("span", {}, options[0][1]),
    slot.bounds &&
      h("input", {
        id: `${id}-number`,
        type: "number",
        "aria-label": say("Number"),
        required: true,
        min: slot.bounds[0],
        max: slot.bounds[1],
        value: words[slot.at],
        onchange,
      }),
    slot.names &&
      h(
        "div",
        { id: `${id}-names`, class: "chips", role: "group", "aria-label": position },
        slot.names.map(box),
      ),
  ];
}

/** `set` gets the statement's new words. */
export const lineRow = (id, line, label, set) =>
  h(
    "div",
    { class: "slots" },
    line.slots.map((slot) => slotControls(`${id}-${slot.at}`, line, slot, label, set)),
  );

/**
 * `change` gets what Python's `Change` holds. A line has its `sentence` above it, and
 * `extra(line, at)` below; one that `stays` cannot be removed.
 * `adding` is the label of the list that offers the `starters`.
 */
export function lineList(id, { lines, starters }, { label, change, adding, ordered, extra }) {
  const tool = (name, text, at, fields, disabled) =>
    iconButton(name, text, {
      id: `${id}-${at}-${name}`,
      disabled,
      onclick: () => change({ at, ...fields }),
    });
  const item = (line, at) =>
    h(
      "li",
      { id: `${id}-${at}` },
      h("p", {}, line.sentence && titleOf(line.sentence)),
      h(
        "div",
        { class: "tools" },
        ordered && tool("up", say("Move up"), at, { to: at - 1 }, at === 0),
        ordered && tool("down", say("Move down"), at, { to: at + 1 }, at === lines.length - 1),
        tool("cross", say("Remove this line"), at, {}, line.stays),
      ),
      lineRow(`${id}-${at}`, line, label, (words) => change({ at, words })),
      extra?.(line, at),
    );
  const add = (index) => index && change({ words: starters[index].words });
  const offered = [["", adding], ...starters.map(named(label, []))];
  return [
    h("ol", { id, class: "lines" }, lines.map(item)),
    starters.length > 0 &&
      select({ id: `${id}-add`, class: "add-line", "aria-label": adding }, offered, "", add),
  ];
}
