// What a form is about: which mode, which team, and which of several systems or markers.

import { oneOf, select } from "./controls.js";
import { h } from "./dom.js";
import { formsOf, formTitle } from "./fields.js";
import { blockLabel, modeLabel } from "./labels.js";
import { refresh } from "./session.js";
import { changed, currentMap, state } from "./state.js";
import { say } from "./words.js";

const chosen = {};

/** Without `byTeam`, for forms that are the same for every team. */
export function scope({ byTeam = true } = {}) {
  const modes = state.setup.modes
    .filter((each) => each in state.view.maps || each === state.formsMode)
    .map((mode) => [mode, modeLabel(mode)]);
  const teams = formsOf("team").map((form) => [form.name, formTitle(form)]);
  const narrowing = (id, label, key, all, options) =>
    select(
      { id, "aria-label": label },
      [["", all], ...options],
      options.some(([each]) => each === state[key]) ? state[key] : "",
      (value) => {
        changed({ [key]: value || null });
        refresh();
      },
    );
  return h(
    "fieldset",
    { class: "group scope" },
    h("legend", {}, say("Applies to")),
    narrowing("scope", say("Mode"), "formsMode", say("Both modes"), modes),
    byTeam && narrowing("scope-team", say("Team"), "formsTeam", say("All teams"), teams),
  );
}

export function choose(block, name) {
  chosen[block] = name;
  changed({ picks: state.picks + 1 });
}

export function chosenForm(block) {
  const named = (name) => formsOf(block).find((form) => form.name === name);
  // The built-in markers come first, but one that lies on the map is the likelier to be meant.
  const painted = block === "marker" && currentMap()?.markers.find(({ cells }) => cells.length);
  return named(chosen[block]) ?? named(painted?.id) ?? formsOf(block)[0];
}

/** A dot shows those that this file changes. */
export function picker(block) {
  const option = (form) => [
    form.name,
    formTitle(form),
    form.fields.some((field) => field.own) && h("i", { class: "dot" }),
  ];
  const options = formsOf(block).map(option);
  return oneOf(block, "chips", blockLabel(block), options, chosenForm(block)?.name, (name) =>
    choose(block, name),
  );
}
