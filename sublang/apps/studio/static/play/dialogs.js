// The one dialog of the page, and the questions that it asks before something is lost.

import { button, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { latestText, saveToFile } from "./keeping.js";
import { changed, state } from "./state.js";
import { resign } from "./table.js";

export const closeDialog = () => changed({ dialog: null });

/** @type {(id: string, content: () => unknown) => void} */
export const openDialog = (id, content) => changed({ dialog: { id, content } });

/** @type {(id: string, label: unknown, action: () => unknown, look?: string) => object} */
export const closingButton = (id, label, action, look) =>
  button({ id, class: look, onclick: () => (closeDialog(), action()) }, label);

/** @param {string} title */
export const dialogHeading = (title) =>
  h(
    "header",
    {},
    h("h1", { id: "dialog-title" }, title),
    iconButton("cross", say("Close"), { id: "close", onclick: closeDialog }),
  );

export const dialog = () =>
  state.dialog &&
  h(
    "dialog",
    { id: state.dialog.id, "aria-labelledby": "dialog-title", onclose: closeDialog },
    state.dialog.content(),
  );

/**
 * Does something that replaces the game, but asks first if one is under way.
 * @param {() => unknown} replace
 */
export function unlessKept(replace) {
  if (!state.game || state.game.standing.winners) return replace();
  openDialog("discarding", () => [
    dialogHeading(say("A game is under way")),
    h("p", {}, say("It will be lost, unless you save it to a file.")),
    h(
      "footer",
      {},
      closingButton("cancel", say("Cancel"), () => {}),
      closingButton("discard", say("Discard it"), replace, "danger"),
      closingButton(
        "save-first",
        say("Save it"),
        () => (saveToFile(latestText()), replace()),
        "primary",
      ),
    ),
  ]);
}

export const askToResign = () =>
  openDialog("resigning", () => [
    dialogHeading(say("Resign")),
    h("p", {}, say("Your boat will sink, and that cannot be undone.")),
    h(
      "footer",
      {},
      closingButton("cancel", say("Cancel"), () => {}),
      closingButton("do-resign", say("Resign"), resign, "danger"),
    ),
  ]);
