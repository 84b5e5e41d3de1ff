// A control for each kind of value in the table of parameters. Values are the words of the source.

import { attempt, keptText, refusalNote, refuse } from "./attempts.js";
import { oneOf, select, toggle } from "./controls.js";
import { byId, h } from "./dom.js";
import { frame, origin } from "./frames.js";
import { modeLabel, parameterLabel, valueLabel } from "./labels.js";
import { forAll } from "./reach.js";
import { state } from "./state.js";
import { textRow } from "./texts.js";
import { say, titleOf } from "./words.js";

const NUMBER = "#";

export const formsOf = (block) => state.view.forms.filter((form) => form.block === block);

export const formTitle = (form) => titleOf(form.title, form.name);

export const titleIn = (block, name) => {
  const form = formsOf(block).find((each) => each.name === name);
  return form ? formTitle(form) : name;
};

const isNumber = (word) => /^\d+$/.test(word);

/** The value that all modes agree on, or null. */
function common(byMode) {
  const [first, ...others] = Object.values(byMode);
  return others.every((words) => String(words) === String(first)) ? first : null;
}

function spoken(field, word) {
  const named = formsOf(field.row.refers_to).find((form) => form.name === word);
  return valueLabel(field, word, named && formTitle(named));
}

function described(field, byMode) {
  const listed = (words) => words.map((word) => spoken(field, word)).join(", ");
  const words = common(byMode);
  return words ? listed(words) : Object.values(byMode).map(listed).join(" / ");
}

/** A list of values, led by a blank one where the field has none of them. */
function dropDown(field, values, value, choose, attributes) {
  const label = (words) =>
    words
      .split(" ")
      .map((word) => (word === NUMBER ? say("Number") : spoken(field, word)))
      .join(" ");
  const options = values.map((each) => [each, label(each)]);
  const blank = values.includes(value) ? [] : [["", described(field, [field.words]) || "–"]];
  return select(
    attributes ?? { id: field.id, "aria-label": field.label },
    [...blank, ...options],
    blank.length ? "" : value,
    (chosen) => chosen && choose(chosen),
  );
}

const wordList = (field, values) =>
  dropDown(field, values, field.words.join(" "), (chosen) => field.set(chosen.split(" ")));

/** Emptying it gives `set` no word. */
function numberBox(field, attributes, [min, max], set) {
  const { id } = attributes;
  const onchange = ({ target: { validity, value } }) => {
    const typed = { [id]: value };
    if (validity.valid) set(value ? String(Number(value)) : null, typed);
    else refuse(field.place, "not-a-number", `${min}–${max}`, typed);
  };
  const value = keptText(field.place, id) ?? attributes.value;
  return h("input", { ...attributes, type: "number", min, max, value, onchange });
}

function choice(field) {
  const { choices, bounds } = field.row;
  if (!bounds) return wordList(field, choices);
  const [word = ""] = field.words;
  const showsNumber = !word || isNumber(word);
  const inherited = Object.values(field.inherited).flat().find(isNumber);
  const usual = inherited ?? String(Math.max(bounds[0], 1));
  const choose = (chosen) => field.set([chosen === NUMBER ? usual : chosen]);
  const named = { id: showsNumber ? `${field.id}-kind` : field.id, "aria-label": field.label };
  const box = { id: field.id, "aria-label": field.label, value: word };
  return [
    choices.length > 0 &&
      dropDown(field, [NUMBER, ...choices], showsNumber ? NUMBER : word, choose, named),
    showsNumber &&
      numberBox(field, box, bounds, (number, typed) => field.set(number && [number], typed)),
  ];
}

const letter = ({ id, place, words, set }) =>
  h("input", {
    id,
    class: "letter",
    maxlength: 1,
    value: keptText(place, id) ?? words[0] ?? "",
    onchange: ({ target: { value } }) => set(value.trim() ? [value] : null, { [id]: value }),
  });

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
        checked: field.words.includes(value),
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

function equipment(field) {
  const [policy, ...rest] = field.words;
  const upgrades = field.names;
  const policies = upgrades.length ? field.row.choices : ["none"];
  const named = rest.filter((word) => upgrades.includes(word));
  const [optionsId, optionalId] = [`${field.id}-options`, `${field.id}-optional`];
  const optional = () => (byId(optionalId)?.checked ? ["optional"] : []);
  const offer = (options) =>
    field.set(options.length ? ["choice", ...options, ...optional()] : ["none"]);
  const choosePolicy = (chosen) => {
    if (chosen === "choice") offer(named.length > 1 ? named : upgrades);
    else if (chosen === "imposed") field.set([chosen, named[0] ?? upgrades[0]]);
    else field.set([chosen, ...(chosen === "any" ? optional() : [])]);
  };
  const labelled = (words) => words.map((word) => [word, spoken(field, word)]);
  const chooseOptional = () => (policy === "any" ? choosePolicy(policy) : offer(ticked(optionsId)));
  return [
    oneOf(field.id, "segments", field.label, labelled(policies), policy, choosePolicy),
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
  const [track, amount] = field.words;
  const { empty } = field.row;
  const choose = (chosen) => field.set(chosen === empty ? [chosen] : [chosen, amount ?? "1"]);
  const box = { id: `${field.id}-amount`, "aria-label": say("Number"), value: amount };
  const set = (number, typed) => field.set(number ? [track, number] : [empty], typed);
  return [
    dropDown(field, [empty, ...field.names], track, choose),
    amount && numberBox(field, box, [1, state.setup.table.track.max.bounds[1]], set),
  ];
}

const CONTROLS = {
  cost,
  choice,
  flag: choice,
  equipment,
  letter,
  glyph: letter,
  name: (field) => wordList(field, [...field.row.choices, ...field.names]),
  aim: (field) => {
    const withName = (word) => field.names.map((name) => `${word} ${name}`);
    return wordList(
      field,
      field.row.choices.flatMap((word) => (word === field.row.refers_to ? withName(word) : word)),
    );
  },
  names: (field) => {
    const values = [...field.row.choices, ...field.names];
    const { empty } = field.row;
    // The word for an empty list stands alone: ticking it clears the others, and they clear it.
    const choose = (words) => {
      const named = words.filter((word) => word !== empty);
      const clears = !named.length || (words.includes(empty) && !field.words.includes(empty));
      field.set(clears ? [empty] : named);
    };
    return several(field, field.id, values, choose);
  },
};

/** Why the choice is narrower than usual, or does not reach everyone. */
function remarks(field) {
  const [system] = Object.values(field.taken_by ?? {}).map((name) => titleIn("system", name));
  const teams = field.teams.map((name) => titleIn("team", name)).join(", ");
  return [
    field.idle && say("As the other values stand, this one has no effect."),
    system && say("There are no upgrades, since “{system}” takes the scenario gauge.", { system }),
    teams && say("With a value of their own: {teams}.", { teams }),
  ].map((remark) => remark && h("em", {}, `${remark} `));
}

/** Whether each mode needs a control of its own. They do not melt into one while they are in use. */
function differsByMode({ id, values, options }) {
  const isInUse = document.activeElement?.closest(".by-mode")?.id.startsWith(`${id}-in-`);
  const differs = [values, options].some((byMode) => byMode && !common(byMode));
  return Object.keys(values).length > 1 && (differs || isInUse);
}

export function fieldRow(form, said) {
  if ("entries" in said) return textRow({ block: form.block, name: form.name }, said);
  const { block } = form;
  // The view may still be that of the team which was chosen before.
  const team = formsOf("team").find(({ name }) => name === state.formsTeam)?.name;
  const { name, values, options } = said;
  const row = state.setup.table[block][name];
  const label = parameterLabel(block, name);
  const id = [block, form.name, name].filter(Boolean).join("-");
  const field = { ...said, block, row, label, id, place: id };
  const setIn = (mode) => (words, typed) => {
    const fields = { kind: "set", block, name: form.name, team, parameter: name, mode, words };
    attempt(id, fields, { typed });
  };
  const control = (mode, own) =>
    CONTROLS[row.kind]({ ...field, words: values[mode], names: options?.[mode] ?? [], ...own });
  const inMode = (mode) =>
    h(
      "div",
      { id: `${id}-in-${mode}`, class: "by-mode" },
      h("span", {}, modeLabel(mode)),
      h(
        "div",
        { class: "control" },
        control(mode, {
          id: `${id}-${mode}`,
          label: `${label}, ${modeLabel(mode)}`,
          set: setIn(mode),
        }),
      ),
    );
  const [modes, isSplit, set] = [Object.keys(values), differsByMode(field), setIn(state.formsMode)];
  const below = described(field, field.inherited); // A new system's action has nothing below it.
  return frame(
    field,
    isSplit || ["names", "equipment"].includes(row.kind),
    label,
    isSplit ? modes.map(inMode) : control(modes[0], { set }),
    forAll({ byMode: row.by_mode, byTeam: true }),
    refusalNote(id),
    h(
      "p",
      {},
      `${titleOf(row.help)} `,
      remarks(field),
      (below || !field.own || field.idle) && origin(field, below, () => set(null)),
    ),
  );
}

export const fieldRows = (form, keep = () => true) =>
  form.fields.filter(keep).map((field) => fieldRow(form, field));
