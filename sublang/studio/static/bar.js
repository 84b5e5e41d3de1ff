// The top bar: history, downloads, language and saving.

import { post } from "./api.js";
import { button, icon, iconButton, select } from "./controls.js";
import { byId, classes, h, patch } from "./dom.js";
import { isUnsaved, save } from "./saving.js";
import { canRedo, canUndo, inTurn, redo, undo } from "./session.js";
import { changed, complain, notify, state } from "./state.js";
import { language, LANGUAGES, speak, t, titleOf } from "./words.js";

const DOWNLOADS = ["pdf", "png", "svg", "json"];
const PICTURES = ["png", "svg"];

function offer(blob, name) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function download(kind) {
  const { text, mode, view } = state;
  const name = `${view.id}${PICTURES.includes(kind) && !view.shared ? `-${mode}` : ""}.${kind}`;
  notify(t("download.working"));
  offer(await (await post("download", { text, kind, mode, language })).blob(), name);
  changed({ notice: null });
}

function downloadButton(kind) {
  const onclick = () => {
    byId("downloads").hidePopover();
    // It waits for earlier edits, but later ones do not wait for it.
    inTurn(() => void download(kind).catch(complain));
  };
  return button(
    { id: `download-${kind}`, disabled: !state.view.playable, onclick },
    h("b", {}, kind.toUpperCase()),
    t(`download.${kind}`),
  );
}

function chooseLanguage(code) {
  speak(code);
  history.replaceState(null, "", `?language=${code}`);
  changed();
}

export function bar() {
  const title = titleOf(state.view.title, state.view.id);
  const unsaved = isUnsaved();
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
          t(unsaved ? "unsaved" : "saved"),
        ),
      ),
    ),
    iconButton("undo", t("undo"), { id: "undo", "aria-disabled": !canUndo(), onclick: undo }),
    iconButton("redo", t("redo"), { id: "redo", "aria-disabled": !canRedo(), onclick: redo }),
    select(
      { id: "language", "aria-label": t("language") },
      Object.entries(LANGUAGES),
      language,
      chooseLanguage,
    ),
    button({ id: "download", popovertarget: "downloads" }, icon("download"), t("download")),
    h(
      "div",
      { id: "downloads", popover: "auto" },
      DOWNLOADS.map(downloadButton),
      !state.view.playable && h("p", {}, t("declined.has-errors")),
    ),
    button({ id: "save", class: classes(unsaved && "primary"), onclick: save }, t("save")),
  ];
}
