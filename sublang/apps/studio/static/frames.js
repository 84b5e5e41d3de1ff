// What stands around every field's control: its name, its help, and where its value comes from.

import { button, icon } from "./controls.js";
import { classes, h } from "./dom.js";
import { state } from "./state.js";
import { say } from "./words.js";

export const frame = ({ id, own, name }, isStacked, label, control, ...below) =>
  h(
    "div",
    { id: `${id}-field`, class: classes("field", own && "own", isStacked && "stacked") },
    h("label", { for: id, title: name }, label),
    h("div", { class: "control" }, control),
    below,
  );

/** Where the value comes from or, if it is this file's own, the way back to `value`. */
export function origin({ id, own, from }, value, reset) {
  const isFromHere = from === state.view.id;
  const source = isFromHere ? say("this file") : (from ?? say("default"));
  const place = isFromHere ? say("set for all") : from ? say("from {source}", { source }) : source;
  if (!own) return h("span", { class: "origin" }, place);
  const label = say("Back to the inherited value");
  return button(
    { id: `${id}-reset`, class: "origin", title: label, onclick: reset },
    icon("reset"),
    value ? say("{value} ({source})", { value, source }) : label,
  );
}
