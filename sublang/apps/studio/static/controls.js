// The small controls that every panel uses.

import { h } from "./dom.js";

const ICONS = {
  undo: "M8 5 3 10l5 5M3 10h11a6 5 0 0 1 0 10h-3",
  redo: "m16 5 5 5-5 5M21 10H10a6 5 0 0 0 0 10h3",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  reset: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M9 9h.1M15 15h.1M15 9h.1M9 15h.1",
  picture: "M4 5h16v14H4zM4 16l5-5 7 8m-2-2.5 3-3 3 3M15.5 9h.1",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  plus: "M12 5v14M5 12h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  cross: "M6 6l12 12M18 6 6 18",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  up: "m5 15 7-7 7 7",
  down: "m5 9 7 7 7-7",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14M16 5v14",
  tick: "m5 13 4.5 4.5L19 7",
  error: "M12 3a9 9 0 1 0 .1 0M9 9l6 6m0-6-6 6",
  warning: "M12 4 2.5 20h19zM12 10v4m0 3v.1",
  hint: "M12 3a9 9 0 1 0 .1 0M12 11v5m0-8v.1",
};

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const icon = (name) =>
  h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );

export const button = (attributes, ...content) =>
  h("button", { type: "button", ...attributes }, content);

export const iconButton = (name, label, attributes) =>
  button({ class: "plain", title: label, "aria-label": label, ...attributes }, icon(name));

/** `options` are pairs of a value and its label. */
export const select = (attributes, options, value, choose) =>
  h(
    "select",
    { ...attributes, value, onchange: (event) => choose(event.target.value) },
    options.map(([each, label]) => h("option", { value: each }, label)),
  );

/** Radio buttons underneath, so that the arrow keys and screen readers work as usual. */
export const oneOf = (id, look, label, options, value, choose) =>
  h(
    "div",
    { id, class: look, role: "radiogroup", "aria-label": label },
    options.map(([each, ...content]) =>
      h(
        "label",
        { "data-value": each },
        h("input", {
          type: "radio",
          name: id,
          checked: each === value,
          onchange: () => choose(each),
        }),
        content,
      ),
    ),
  );

export const toggle = (id, label, checked, choose) =>
  h(
    "label",
    { class: "toggle" },
    h("input", {
      id,
      type: "checkbox",
      checked,
      onchange: (event) => choose(event.target.checked),
    }),
    label,
  );

/** Shows one of `texts` in the room of the longest, so that what lies beyond it never moves. */
export const steadyText = (attributes, texts, shown) =>
  h(
    "div",
    { class: "steady remark" },
    h("p", attributes, texts[shown]),
    texts.map((text) => h("p", { "data-room": text, "aria-hidden": true })),
  );

export const group = (heading, ...content) =>
  h("section", { class: "group" }, h("h2", {}, heading), content);

/** A text box that makes something new from what is typed into it. */
export function adder(id, label, add) {
  const onsubmit = (event) => {
    event.preventDefault();
    const input = event.target.elements[0];
    if (input.value.trim()) add(input.value.trim());
    input.value = "";
  };
  return h(
    "form",
    { class: "adder", onsubmit },
    h("input", { id, placeholder: label, "aria-label": label, maxlength: 60, autocomplete: "off" }),
    iconButton("plus", label, { type: "submit" }),
  );
}
