// The Rules and Systems tabs.

import { adder, group, oneOf, select } from "./controls.js";
import { h } from "./dom.js";
import { fieldRow, formsOf, formTitle } from "./fields.js";
import { blockLabel, modeLabel } from "./labels.js";
import { edit, refresh } from "./session.js";
import { changed, state } from "./state.js";
import { say } from "./words.js";

const chosen = { system: null, marker: null };

function scope() {
  const modes = state.setup.modes.filter(
    (each) => each in state.view.maps || each === state.formsMode,
  );
  const options = [["", say("Both modes")], ...modes.map((mode) => [mode, modeLabel(mode)])];
  const choose = (mode) => {
    state.formsMode = mode || null;
    refresh();
  };
  return h(
    "label",
    { class: "group scope" },
    say("Applies to"),
    select({ id: "scope" }, options, state.formsMode ?? "", choose),
  );
}

const rows = (form, keep = () => true) =>
  form.fields.filter(keep).map((field) => fieldRow(form, field));

function choose(block, name) {
  chosen[block] = name;
  changed();
}

const chosenForm = (block) =>
  formsOf(block).find((form) => form.name === chosen[block]) ?? formsOf(block)[0];

/** A dot shows those that this file changes. */
function picker(block) {
  const option = (form) => [
    form.name,
    formTitle(form),
    form.fields.some((field) => field.own) && h("i", { class: "dot" }),
  ];
  return oneOf(
    block,
    "chips",
    blockLabel(block),
    formsOf(block).map(option),
    chosenForm(block).name,
    (name) => choose(block, name),
  );
}

export function rulesTab() {
  const [top] = formsOf("scenario");
  if (!top) return [];
  const isText = ({ name }) => state.setup.table.scenario[name].kind === "text";
  const isEquipment = ({ name }) => ["equipment", "swap"].includes(name);
  return [
    scope(),
    group(say("Equipment"), rows(top, isEquipment)),
    group(say("Story"), rows(top, isText)),
    group(
      say("Boats"),
      rows(top, (field) => !isText(field) && !isEquipment(field)),
    ),
    state.view.forms
      .filter((form) => form !== top && !form.name)
      .map((form) => group(blockLabel(form.block), rows(form))),
    chosenForm("marker") &&
      group(blockLabel("marker"), picker("marker"), rows(chosenForm("marker"))),
  ];
}

export function systemsTab() {
  const form = chosenForm("system");
  if (!form) return [];
  const add = (title) =>
    edit({ kind: "create", title, like: form.name }, () =>
      choose("system", formsOf("system").at(-1).name),
    );
  // What a designer tunes most comes first: the numbers.
  const isNumber = ({ name }) => Boolean(state.setup.table.system[name].bounds);
  return [
    scope(),
    h(
      "div",
      { class: "group" },
      picker("system"),
      adder("new-system", say("Name a copy of {system}", { system: formTitle(form) }), add),
    ),
    group(
      formTitle(form),
      rows(form, isNumber),
      rows(form, (field) => !isNumber(field)),
    ),
  ];
}
