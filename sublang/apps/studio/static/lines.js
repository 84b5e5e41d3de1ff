// Statements with several values, each as a row of choices, and lists of them. What may be chosen
// comes from the server (statement_menus.py): a line has its `words`, and `slots` with options.

import { iconButton, select } from "./controls.js";
import { byId, h } from "./dom.js";
import { state } from "./state.js";
import { say, titleOf } from "./words.js";

let isShifting = false;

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
const lineRow = (id, line, label, set) =>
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
export function lineList(id, { lines, starters }, { label, change: send, adding, ordered, extra }) {
  const change = (fields) => {
    // Lines go by their place, and the page still shows those from before one left or moved.
    if (isShifting && state.edits) return;
    isShifting = !fields.words;
    send(fields);
  };
  const tool = (name, text, at, fields, disabled) => {
    const onclick = ({ detail }) => {
      if (detail > 1) return; // By then, the button may be another line's.
      change({ at, ...fields });
      if (name === "cross" && at === lines.length - 1) byId(`${id}-add`)?.focus();
      // The focus goes with a moved line, so that it can be moved on.
      const tools = byId(`${id}-${fields.to}`)?.querySelector(".tools");
      (tools?.querySelector(`[id$=-${name}]:enabled`) ?? tools?.querySelector(":enabled"))?.focus();
    };
    return iconButton(name, text, { id: `${id}-${at}-${name}`, disabled, onclick });
  };
  const item = (line, at) =>
    h(
      "li",
      { id: `${id}-${at}`, "aria-labelledby": `${id}-${at}-sentence` },
      h("p", { id: `${id}-${at}-sentence` }, line.sentence && titleOf(line.sentence)),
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
  const add = (index) => change({ words: starters[index].words });
  return [
    h("ol", { id, class: "lines" }, lines.map(item)),
    starters.length > 0 && addMenu(`${id}-add`, adding, starters.map(named(label, [])), add),
  ];
}

/** On a closed list, an arrow key would add its first entry at once, so it opens the list. */
export function addMenu(id, label, options, add) {
  const onkeydown = (event) => {
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey);
    const steps = isPlain && /^(Arrow.+|Page.+|Home|End|\S)$/.test(event.key);
    if (!steps || !event.target.showPicker) return;
    event.preventDefault();
    event.target.showPicker();
  };
  const attributes = { id, class: "add-line", "aria-label": label, onkeydown };
  return select(attributes, [["", label], ...options], "", (value) => value && add(value));
}
