// The top bar: history, downloads, language and saving.

import { host, post } from "./api.js";
import { button, icon, iconButton, select } from "./controls.js";
import { byId, classes, h, isHalfTyped, patch } from "./dom.js";
import { refusal } from "./refusals.js";
import { canRedo, canUndo, inTurn, redo, refresh, undo } from "./session.js";
import { changed, complain, notify, state } from "./state.js";
import { language, say, speak, titleOf } from "./words.js";

const downloads = () => ({
  pdf: say("The print kit: sheets to play with"),
  png: say("A picture of this map"),
  svg: say("The same picture, at any size"),
  json: say("The scenario, for game programs"),
});
const PICTURES = ["png", "svg"];

export function save() {
  const field = document.activeElement;
  if (isHalfTyped(field)) field.dispatchEvent(new Event("change"));
  host.save();
}

export function offer(blob, name) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function download(kind) {
  const { text, mode, view } = state;
  const name = `${view.id}${PICTURES.includes(kind) && !view.shared ? `-${mode}` : ""}.${kind}`;
  notify(say("Preparing the file…"));
  offer(await (await post("download", { text, kind, mode, language })).blob(), name);
  changed({ notice: null });
}

function downloadButton([kind, label]) {
  const onclick = () => {
    byId("downloads").hidePopover();
    // It waits for earlier edits, but later ones do not wait for it.
    inTurn(() => void download(kind).catch(complain));
  };
  return button(
    { id: `download-${kind}`, disabled: !state.view.playable, onclick },
    h("b", {}, kind.toUpperCase()),
    label,
  );
}

function languageOptions() {
  const inEnglish = new Intl.DisplayNames("en", { type: "language" });
  const name = (code) => inEnglish.of(code.replace("_", "-"));
  const others = Object.keys(state.setup.catalogues).sort((a, b) => name(a).localeCompare(name(b)));
  return ["en", ...others].map((code) => [code, state.setup.languages[code] ?? name(code)]);
}

function chooseLanguage(code) {
  speak(code);
  history.replaceState(null, "", `?language=${code}`);
  changed();
  refresh(); // The findings come in words.
}

export function bar() {
  const title = titleOf(state.view.title, state.view.id);
  const unsaved = host.isUnsaved();
  patch(document.querySelector("title"), `${unsaved ? "• " : ""}${title} – sublang studio`);
  return [
    h("img", { src: "icon.svg", alt: "sublang studio", width: 34, height: 34 }),
    h(
      "div",
      { class: "heading" },
      h("h1", {}, title),
      h(
        "p",
        {},
        `${state.setup.name} · `,
        h(
          "span",
          { id: "saved", class: classes(unsaved && "unsaved") },
          unsaved ? say("not saved yet") : say("saved"),
        ),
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
    button({ id: "download", popovertarget: "downloads" }, icon("download"), say("Download")),
    h(
      "div",
      { id: "downloads", popover: "auto" },
      Object.entries(downloads()).map(downloadButton),
      !state.view.playable && h("p", {}, refusal("has-errors")),
    ),
    button({ id: "save", class: classes(unsaved && "primary"), onclick: save }, say("Save")),
  ];
}
