// The top bar: history, downloads, language and saving.

import { host } from "./api.js";
import { hasKeptText } from "./attempts.js";
import { button, iconButton, select } from "./controls.js";
import { classes, h, isHalfTyped, once, patch } from "./dom.js";
import { downloadMenu } from "./downloads.js";
import { playButton } from "./play_button.js";
import { canRedo, canUndo, redo, refresh, undo } from "./session.js";
import { changed, state } from "./state.js";
import { choose, language, say, titleOf } from "./words.js";

/** Not a slider or a choice, which count as half typed only until they are let go. */
const isTyping = (field) => isHalfTyped(field) && field.matches("textarea, input:read-write");

export function save() {
  const field = document.activeElement;
  if (isHalfTyped(field)) field.dispatchEvent(new Event("change"));
  host.save();
}

// Before iOS 18.3, a tap beside a menu does not close it, and the chart ignores taps while one is open.
addEventListener("pointerup", ({ target }) => {
  if (target.closest("[popover], [popovertarget]")) return;
  for (const menu of document.querySelectorAll("[popover]")) menu.togglePopover?.(false);
});

function languageOptions() {
  const inEnglish = new Intl.DisplayNames("en", { type: "language" });
  const name = (code) => inEnglish.of(code.replace("_", "-"));
  const others = Object.keys(state.setup.catalogues).sort((a, b) => name(a).localeCompare(name(b)));
  return ["en", ...others].map((code) => [code, state.setup.languages[code] ?? name(code)]);
}

function chooseLanguage(code) {
  choose(code);
  changed({ notice: null });
  refresh(); // The findings come in words.
}

export function bar() {
  const title = titleOf(state.view.title, state.view.id);
  const isUnderWay = state.pending.length > 0 || isTyping(document.activeElement);
  const unsaved = isUnderWay || host.isUnsaved();
  const saved = hasKeptText() ? say("saved, except a refused entry") : say("saved");
  const status = (!isUnderWay && host.status?.()) || (unsaved ? say("not saved yet") : saved);
  patch(document.querySelector("title"), `${unsaved ? "• " : ""}${title} – sublang studio`);
  return [
    h("img", { src: "icon.svg", alt: "sublang studio", width: 34, height: 34 }),
    h(
      "div",
      { class: "heading" },
      h("h1", { title }, title),
      h(
        "p",
        {},
        h("span", { class: "name", title: state.setup.name }, state.setup.name),
        " · ",
        h("span", { id: "saved", class: classes(unsaved && "unsaved") }, status),
      ),
    ),
    iconButton("undo", say("Undo (Ctrl+Z)"), {
      id: "undo",
      "aria-disabled": !canUndo(),
      onclick: undo,
    }),
    iconButton("redo", say("Redo (Ctrl+Y)"), {
      id: "redo",
      "aria-disabled": !canRedo(),
      onclick: redo,
    }),
    select(
      { id: "language", "aria-label": say("Language") },
      languageOptions(),
      language,
      chooseLanguage,
    ),
    host.buttons(),
    playButton(),
    downloadMenu(),
    button({ id: "save", class: classes(unsaved && "primary"), onclick: once(save) }, say("Save")),
  ];
}
