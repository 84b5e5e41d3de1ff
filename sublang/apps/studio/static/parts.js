// What the forms for teams, victory and the Engineer's sheet share. Each shows one part for both
// modes or, where they differ, one for each.

import { attempt, refusalNote } from "./attempts.js";
import { button, icon } from "./controls.js";
import { byId, h } from "./dom.js";
import { titleIn } from "./fields.js";
import { modeLabel } from "./labels.js";
import { choose } from "./pickers.js";
import { forAll } from "./reach.js";
import { refresh } from "./session.js";
import { state } from "./state.js";
import { say } from "./words.js";

export const teamTitle = (name) => titleIn("team", name);

/** Once it is drawn: in a long form, it may appear below the edge of the panel. */
export const reveal = (id) =>
  requestAnimationFrame(() => byId(id)?.scrollIntoView({ block: "nearest" }));

/**
 * `describe(part, id, send)` gives a part's controls; `send` takes the rest of an edit of this
 * `kind`. `back` is the label of the way back to the inherited value.
 */
export function parts(kind, { parts: each, own }, back, describe) {
  const { mode, team } = state.view.sides;
  const described = (part) => {
    const isOneOfTwo = part.mode !== mode;
    const id = isOneOfTwo ? `${kind}-${part.mode}` : kind;
    const onRefusal = () => reveal(`${id}-refusal`);
    const send = (fields, afterwards) =>
      attempt(id, { kind, mode: part.mode, team, ...fields }, { afterwards, onRefusal });
    return h(
      "div",
      { id: `${id}-part`, class: "part" },
      isOneOfTwo && h("h3", {}, modeLabel(part.mode)),
      part.origin && h("p", { class: "legend" }, part.origin),
      describe(part, id, send),
    );
  };
  const id = `${kind}-reset`;
  const onclick = () => attempt(id, { kind, action: "reset", mode, team });
  return [
    each.map(described),
    own && button({ id, class: "origin", onclick }, icon("reset"), back),
    refusalNote(id),
  ];
}

/** Moves the chosen team or event by an edit with these `fields`, in one of the `ways` it can. */
export function movers(block, ways, fields) {
  const id = `${block}-order`;
  const move = (way) => {
    choose(block, fields.name); // It may be shown only because it is the first.
    attempt(id, { ...fields, way });
  };
  const mover = (way, picture, label) =>
    button(
      {
        id: `${block}-${way}`,
        "aria-disabled": !ways.includes(way),
        onclick: () => ways.includes(way) && move(way),
      },
      icon(picture),
      label,
    );
  const both = [mover("earlier", "back", say("Earlier")), mover("later", "forward", say("Later"))];
  return [h("div", { class: "two" }, both), forAll(), refusalNote(id)];
}

export const leadButton = (id, onclick, ...content) =>
  button({ id, class: "onward", onclick }, h("span", {}, content), icon("forward"));

/** Leads to the same form, for one team. */
export function teamButton(id, team, ...content) {
  const onclick = () => {
    state.formsTeam = team;
    refresh();
  };
  return leadButton(id, onclick, content);
}
