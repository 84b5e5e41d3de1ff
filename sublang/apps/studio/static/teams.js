// The form for the teams: who they are, who is allied, and what differs for one.

import { creator, refusalNote } from "./attempts.js";
import { button, group } from "./controls.js";
import { deleteButton } from "./deleting.js";
import { h } from "./dom.js";
import { fieldRows, formsOf, formTitle } from "./fields.js";
import { modeLabel } from "./labels.js";
import { leadButton, movers, parts, teamTitle } from "./parts.js";
import { choose, chosenForm, picker, scope } from "./pickers.js";
import { refresh } from "./session.js";
import { changed, state } from "./state.js";
import { say } from "./words.js";

function allies(form, part, id, send) {
  const { name } = form;
  const side = part.sides.find((each) => each.includes(name));
  const box = ({ name: other }) =>
    h(
      "label",
      { "data-value": other },
      h("input", {
        type: "checkbox",
        checked: side.includes(other),
        onchange: ({ target }) => send({ action: target.checked ? "join" : "leave", name, other }),
      }),
      teamTitle(other),
    );
  const others = formsOf("team").filter((each) => each !== form);
  const question = say("Allied with {team}:", { team: formTitle(form) });
  const sides = part.sides.map((each) => h("b", {}, each.map(teamTitle).join(" + ")));
  return [
    h(
      "p",
      { id: `${id}-sides`, class: "sides" },
      sides.map((each, index) => [index > 0 && ` ${say("against")} `, each]),
    ),
    others.length > 0 && [
      h("p", {}, question),
      h("div", { id, class: "chips", role: "group", "aria-label": question }, others.map(box)),
    ],
    refusalNote(id),
    sides.length > 1
      ? h("p", { class: "legend" }, say("With one team, or only allies, the game is a mission."))
      : leadButton(
          `${id}-mission`,
          () => changed({ section: "victory" }),
          say("With no enemy, this is a mission. Say how it is won or lost."),
        ),
  ];
}

function differences(form, rows, places) {
  const row = ({ about, value, mode }) => [
    h("dt", {}, mode ? `${about} · ${modeLabel(mode)}` : about),
    h("dd", {}, value),
  ];
  const leading = ([id, label, show]) => {
    const onclick = () => {
      state.formsTeam = form.name;
      show();
      refresh();
    };
    return button({ id: `team-to-${id}`, onclick }, label);
  };
  return group(
    say("What differs for this team"),
    rows.length > 0
      ? h("dl", { id: "team-differences" }, rows.map(row))
      : h("p", { id: "team-differences" }, say("Nothing: it plays by the rules for all teams.")),
    h("p", { class: "legend" }, say("Change for this team only:")),
    h("div", { class: "leads" }, places.map(leading)),
  );
}

/** Of two teams, each simply follows the other. */
function order(form) {
  const all = formsOf("team");
  const ways = [form !== all[0] && "earlier", form !== all.at(-1) && "later"];
  return (
    all.length > 2 &&
    group(
      say("Order of the teams"),
      h(
        "p",
        { class: "legend" },
        say("The first team is drawn by lot. The others follow in the order shown."),
      ),
      movers("team", ways, { kind: "team", action: "move", name: form.name }),
    )
  );
}

/** `places` are the forms that can differ by team: an id, a label, and what shows that form. */
export function teamsSection(places) {
  const [{ teams } = {}, form] = [state.view.sides, chosenForm("team")];
  if (!teams) return [];
  const adding = (title) => ({ kind: "team", action: "add", title });
  const chooseNew = () => choose("team", formsOf("team").at(-1).name);
  return [
    scope({ byTeam: false }),
    group(
      say("Teams"),
      picker("team"),
      teams.can_add && creator("new-team", say("Name a new team"), adding, chooseNew),
    ),
    group(
      say("Allies win together"),
      parts("allies", teams, say("Back to the inherited allies"), (...rest) =>
        allies(form, ...rest),
      ),
    ),
    order(form),
    group(formTitle(form), fieldRows(form)),
    differences(form, teams.differences[form.name], places),
    h("div", { class: "group" }, deleteButton(form)),
  ];
}
