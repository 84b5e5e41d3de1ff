// The Rules and Systems tabs.

import { creator } from "./attempts.js";
import { group, oneOf } from "./controls.js";
import { deleteButton } from "./deleting.js";
import { h } from "./dom.js";
import { engineerSection } from "./engineer.js";
import { decksSection, eventsSection, ownRulesOf, tracksSection } from "./events.js";
import { fieldRows, formsOf, formTitle } from "./fields.js";
import { blockLabel } from "./labels.js";
import { choose, chosenForm, picker, scope } from "./pickers.js";
import { changed, state } from "./state.js";
import { teamsSection } from "./teams.js";
import { victorySection } from "./victory.js";
import { say } from "./words.js";

// The parts of the Rules tab: an id, a label, and what describes it.
const sections = () => [
  ["boats", say("Boats"), boats],
  ["teams", say("Teams"), () => teamsSection(byTeam())],
  ["victory", say("Victory"), victorySection],
  ["engineer", say("Engineer"), engineerSection],
  ["markers", blockLabel("marker"), markers],
  ["tracks", blockLabel("track"), tracksSection],
  ["events", blockLabel("event"), eventsSection],
  ["decks", blockLabel("deck"), decksSection],
];

const show = (section) => changed({ section });

/** The forms that can differ by team: an id, a label, and what shows that form. */
const byTeam = () => [
  ...sections()
    .filter(([id]) => ["boats", "victory", "engineer", "tracks"].includes(id))
    .map(([id, label]) => [id, label, () => show(id)]),
  ["systems", say("Systems"), () => changed({ tab: "systems" })],
];

export function rulesTab() {
  if (!formsOf("scenario").length) return [];
  const options = sections().map(([id, label]) => [id, label]);
  const { section } = state;
  const [, , describe] = sections().find(([id]) => id === section);
  return [
    oneOf("section", "sections", say("Rules"), options, section, show),
    h("div", { id: `${section}-section` }, describe()),
  ];
}

const isText = (field) => "entries" in field;

function boats() {
  const [top] = formsOf("scenario");
  const isEquipment = ({ name }) => ["equipment", "swap"].includes(name);
  return [
    scope(),
    group(say("Equipment"), fieldRows(top, isEquipment)),
    group(
      say("Boats"),
      fieldRows(top, (field) => !isText(field) && !isEquipment(field)),
    ),
    state.view.forms
      .filter((form) => form !== top && !form.name && form.team === top.team)
      .map((form) => group(blockLabel(form.block), fieldRows(form))),
  ];
}

function markers() {
  const form = chosenForm("marker");
  const adder = creator(
    "name-marker",
    say("Name a new marker"),
    (title) => ({ kind: "create", title }),
    () => choose("marker", formsOf("marker").at(-1).name),
  );
  return [
    scope({ byTeam: false }),
    group(blockLabel("marker"), form && picker("marker"), adder),
    form && group(formTitle(form), fieldRows(form), deleteButton(form)),
  ];
}

export function systemsTab() {
  const form = chosenForm("system");
  if (!form) return [];
  const copy = creator(
    "new-system",
    say("Name a copy of this system"),
    (title) => ({ kind: "create", title, like: form.name }),
    () => choose("system", formsOf("system").at(-1).name),
  );
  // What a designer tunes most comes first: the numbers.
  const isNumber = ({ name }) => Boolean(state.setup.table.system[name].bounds);
  return [
    scope(),
    group(blockLabel("system"), picker("system"), copy),
    group(
      formTitle(form),
      fieldRows(form, isNumber),
      fieldRows(form, (field) => !isNumber(field) && !isText(field)),
      fieldRows(form, isText),
      deleteButton(form),
    ),
    ownRulesOf(form),
  ];
}
