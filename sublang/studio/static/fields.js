// A control for each kind of value in the table of parameters. Values are the words of the source.

import { button, icon, oneOf, select, toggle } from "./controls.js";
import { byId, classes, h } from "./dom.js";
import { modeLabel, parameterLabel, valueLabel } from "./labels.js";
import { edit } from "./session.js";
import { state } from "./state.js";
import { say, titleOf } from "./words.js";

const NUMBER = "#";

export const formsOf = (block) => state.view.forms.filter((form) => form.block === block);

export const formTitle = (form) => titleOf(form.title, form.name);

const isNumber = (word) => /^\d+$/.test(word);

/** The value that all modes agree on, or null. */
function common(byMode) {
  const [first, ...others] = Object.values(byMode);
  return others.every((words) => String(words) === String(first)) ? first : null;
}

function spoken(field, word) {
  if (field.tracks && Object.hasOwn(field.tracks, word)) return titleOf(field.tracks[word], word);
  const named = formsOf(field.row.refers_to).find((form) => form.name === word);
  return valueLabel(field, word, named && formTitle(named));
}

function described(field, byMode) {
  const listed = (words) =>
    words.map((word) => (field.row.kind === "text" ? word : spoken(field, word))).join(", ");
  const words = common(byMode);
  return words ? listed(words) : Object.values(byMode).map(listed).join(" / ");
}

/** A list of values, led by a blank one where the field has none of them. */
function dropDown(field, values, value, choose, attributes = { id: field.id }) {
  const label = (words) =>
    words
      .split(" ")
      .map((word) => (word === NUMBER ? say("Number") : spoken(field, word)))
      .join(" ");
  const options = values.map((each) => [each, label(each)]);
  const blank = values.includes(value) ? [] : [["", described(field, field.values) || "–"]];
  return select(
    attributes,
    [...blank, ...options],
    blank.length ? "" : value,
    (chosen) => chosen && choose(chosen),
  );
}

const wordList = (field, values) =>
  dropDown(field, values, field.words?.join(" "), (chosen) => field.set(chosen.split(" ")));

function choice(field) {
  const { choices, bounds } = field.row;
  if (!bounds) return wordList(field, choices);
  const word = field.words?.[0];
  const showsNumber = word === undefined || isNumber(word);
  const onchange = ({ target }) => {
    if (target.reportValidity()) field.set(target.value ? [String(Number(target.value))] : null);
  };
  const inherited = Object.values(field.inherited).flat().find(isNumber) ?? String(bounds[0]);
  const choose = (chosen) => field.set([chosen === NUMBER ? inherited : chosen]);
  const named = showsNumber
    ? { id: `${field.id}-kind`, "aria-label": field.label }
    : { id: field.id };
  return [
    choices.length > 0 &&
      dropDown(field, [NUMBER, ...choices], showsNumber ? NUMBER : word, choose, named),
    showsNumber &&
      h("input", {
        id: field.id,
        type: "number",
        min: bounds[0],
        max: bounds[1],
        value: word ?? "",
        placeholder: described(field, field.values),
        onchange,
      }),
  ];
}

function typed(field, tag, attributes) {
  const onchange = ({ target }) => field.set(target.value.trim() ? [target.value.trim()] : null);
  return h(tag, { id: field.id, value: field.words?.[0] ?? "", onchange, ...attributes });
}

/** Read back from the page, which is ahead of the view after two quick clicks. */
const ticked = (id) =>
  [...byId(id).querySelectorAll(":checked")].map((box) => box.parentNode.dataset.value);

function several(field, id, values, choose) {
  const box = (value) =>
    h(
      "label",
      { "data-value": value },
      h("input", {
        type: "checkbox",
        checked: Boolean(field.words?.includes(value)),
        onchange: () => choose(ticked(id)),
      }),
      spoken(field, value),
    );
  return h(
    "div",
    { id, class: "chips", role: "group", "aria-label": field.label },
    values.map(box),
  );
}

const namesOf = (block) => formsOf(block).map((form) => form.name);

function equipment(field) {
  const [policy, ...rest] = field.words ?? [];
  const upgrades = formsOf("system")
    .filter((form) => form.role === "upgrade" && form.enabled)
    .map((form) => form.name);
  const named = rest.filter((word) => upgrades.includes(word));
  const [optionsId, optionalId] = [`${field.id}-options`, `${field.id}-optional`];
  const optional = () => (byId(optionalId)?.checked ? ["optional"] : []);
  const offer = (options) =>
    field.set(options.length ? ["choice", ...options, ...optional()] : ["none"]);
  const choosePolicy = (chosen) => {
    if (chosen === "choice") offer(named.length > 1 ? named : upgrades);
    else if (chosen === "imposed") field.set([chosen, named[0] ?? upgrades[0]].filter(Boolean));
    else field.set([chosen, ...(chosen === "any" ? optional() : [])]);
  };
  const labelled = (words) => words.map((word) => [word, spoken(field, word)]);
  const chooseOptional = () => (policy === "any" ? choosePolicy(policy) : offer(ticked(optionsId)));
  return [
    oneOf(field.id, "segments", field.label, labelled(field.row.choices), policy, choosePolicy),
    policy === "choice" && several(field, optionsId, upgrades, offer),
    policy === "imposed" &&
      oneOf(
        `${field.id}-imposed`,
        "chips",
        spoken(field, policy),
        labelled(upgrades),
        named[0],
        (name) => field.set([policy, name]),
      ),
    ["any", "choice"].includes(policy) &&
      toggle(optionalId, say("A crew may go without"), rest.includes("optional"), chooseOptional),
  ];
}

function cost(field) {
  const [track, amount] = field.words ?? [];
  const { empty } = field.row;
  const choose = (chosen) => field.set(chosen === empty ? [chosen] : [chosen, amount ?? "1"]);
  const onchange = ({ target }) => {
    if (target.reportValidity()) field.set([track, String(Number(target.value))]);
  };
  const number = { id: `${field.id}-amount`, "aria-label": say("Number"), type: "number", min: 1 };
  return [
    dropDown(field, [empty, ...Object.keys(field.tracks)], track, choose),
    amount && h("input", { ...number, required: true, value: amount, onchange }),
  ];
}

const CONTROLS = {
  cost,
  choice,
  flag: choice,
  equipment,
  letter: (field) => typed(field, "input", { class: "letter", maxlength: 1 }),
  text: (field) =>
    field.name === "title" ? typed(field, "input") : typed(field, "textarea", { rows: 4 }),
  name: (field) => wordList(field, [...field.row.choices, ...namesOf(field.row.refers_to)]),
  aim: (field) => {
    const withName = (word) => namesOf(word).map((name) => `${word} ${name}`);
    return wordList(
      field,
      field.row.choices.flatMap((word) => (word === field.row.refers_to ? withName(word) : word)),
    );
  },
  names: (field) => {
    const values = [...field.row.choices, ...namesOf(field.row.refers_to)];
    const { empty } = field.row;
    // The word for an empty list stands alone: ticking it clears the others, and they clear it.
    const choose = (words) => {
      const named = words.filter((word) => word !== empty);
      const clears = !named.length || (words.includes(empty) && !field.words?.includes(empty));
      field.set(clears ? [empty] : named);
    };
    return several(field, field.id, values, choose);
  },
};

/** Where the value comes from or, if it is this file's own, the way back to the inherited one. */
function origin(field) {
  const source = field.from ?? say("default");
  const value = described(field, field.inherited);
  if (field.row.kind === "text" && !field.from) return null;
  if (!field.own)
    return h("span", { class: "origin" }, field.from ? say("from {source}", { source }) : source);
  return button(
    {
      id: `${field.id}-reset`,
      class: "origin",
      title: say("Back to the inherited value"),
      onclick: () => field.set(null),
    },
    icon("reset"),
    value ? say("{value} ({source})", { value, source }) : say("Back to the inherited value"),
  );
}

export function fieldRow(form, { name, values, ...rest }) {
  const { block } = form;
  const row = state.setup.table[block][name];
  const label = parameterLabel(block, name);
  const set = (words) =>
    edit({
      kind: "set",
      block,
      name: form.name,
      team: form.team,
      parameter: name,
      mode: state.formsMode,
      words,
    });
  const id = [block, form.name, name].filter(Boolean).join("-");
  const field = { ...rest, block, name, values, row, label, id, set, words: common(values) };
  const inMode = ([mode, words]) => `${modeLabel(mode)} (${described(field, { mode: words })})`;
  const isWide = ["text", "names", "equipment"].includes(row.kind);
  return h(
    "div",
    { id: `${id}-field`, class: classes("field", field.own && "own", isWide && "stacked") },
    h("label", { for: id, title: name }, label),
    h("div", { class: "control" }, CONTROLS[row.kind](field)),
    h(
      "p",
      {},
      titleOf(row.help),
      field.teams.length > 0 &&
        h(
          "em",
          {},
          ` ${say("With a value of their own: {teams}.", { teams: field.teams.join(", ") })}`,
        ),
      !field.words && ` ${Object.entries(values).map(inMode).join(" · ")}`,
      " ",
      origin(field),
    ),
  );
}

export const fieldRows = (form, keep = () => true) =>
  form.fields.filter(keep).map((field) => fieldRow(form, field));
