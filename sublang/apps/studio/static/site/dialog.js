// The dialog behind "Files" and "Share".

import { ask } from "../api.js";
import { adder, button, group, iconButton } from "../controls.js";
import { byId, classes, h, patch } from "../dom.js";
import { inTurn, refresh } from "../session.js";
import { islands, markerSign, placed } from "../shapes.js";
import { cellAt, changed, state } from "../state.js";
import { say, titleOf } from "../words.js";
import { current, show } from "./desk.js";
import { linkTo } from "./links.js";
import { forgetRefused, openChosen, openCopies, openStarter, refused } from "./opening.js";
import { pick } from "./picking.js";
import { isQuestion, refusalGroup } from "./questions.js";
import { allFiles, hasUnsavedWork, keyOf, remove } from "./shelf.js";

const dialog = byId("files");
let page = null; // Describes what the dialog shows, while it is open.

function turnTo(describe) {
  page = describe;
  forgetRefused();
  changed();
}

const close = () => turnTo(null);

dialog.oncancel = close;

const closing =
  (task) =>
  (...values) => {
    close();
    inTurn(() => task(...values));
  };

const heading = (title) =>
  h(
    "header",
    {},
    h("h1", { id: "files-heading" }, title),
    iconButton("cross", say("Close"), { id: "close", onclick: close }),
  );

function discard(file) {
  const question = say("{name} has unsaved work. Remove it for good?", { name: file.name });
  if (hasUnsavedWork(file) && !confirm(question)) return;
  remove(file);
  refresh();
}

function fileRow(file) {
  const { name, folder } = file;
  const isCurrent = keyOf(file) === keyOf(current);
  return h(
    "li",
    { "data-name": name, class: classes(isCurrent && "current") },
    button(
      { class: "file", onclick: closing(() => show(file)) },
      h("span", {}, name),
      folder > 1 && h("small", {}, say("folder {folder}", { folder })),
      hasUnsavedWork(file) && h("small", { class: "unsaved" }, say("not saved yet")),
    ),
    iconButton("cross", say("Remove {name} from this browser", { name }), {
      disabled: isCurrent,
      onclick: () => discard(file),
    }),
  );
}

function exhibit({ title, map, files }) {
  const marks = map.markers.map((marker, rank) =>
    marker.cells.map((index) => placed(cellAt(map, index), {}, markerSign(marker, rank))),
  );
  return button(
    { "data-name": files[0].name, onclick: closing(() => openCopies(files)) },
    h(
      "svg",
      { viewBox: `0 0 ${map.width} ${map.height}`, "aria-hidden": true },
      islands(map, map.islands),
      marks,
    ),
    titleOf(title, files[0].name),
  );
}

function chooser(id, label, isFolder) {
  const open = (chosen) => {
    close();
    openChosen(chosen);
  };
  return button({ id, onclick: () => pick(open, isFolder) }, label);
}

const filesPage = () => [
  heading(say("Files")),
  h(
    "div",
    { class: "halves" },
    h(
      "div",
      {},
      group(
        say("Begin"),
        adder("new-file", say("New scenario: its title"), closing(openStarter)),
        chooser("open", say("Open or import…"), false),
        chooser("open-folder", say("Open a folder…"), true),
        h(
          "p",
          {},
          say("Or drop files on the page: scenarios, or maps as text, CSV, Excel, JSON or Tiled."),
        ),
      ),
      group(
        say("In this browser"),
        h("ul", { id: "shelf" }, allFiles().map(fileRow)),
        h("p", {}, say("Only this browser keeps them. Save puts a file on your computer.")),
      ),
    ),
    group(
      say("Start from the gallery"),
      h("div", { id: "gallery" }, state.setup.gallery.map(exhibit)),
    ),
  ),
];

function linkPage(link, isCopied) {
  const copy = async () => {
    byId("link").select();
    const worked = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    turnTo(() => linkPage(link, worked));
  };
  return [
    heading(say("Share")),
    h(
      "div",
      { class: "group" },
      h("p", {}, say("This link holds the scenario as it is now. Whoever opens it gets a copy.")),
      state.view.missing.map((name) =>
        h("p", { class: "unsaved" }, say("It lacks {name}, which is not open here.", { name })),
      ),
      h("input", { id: "link", readonly: true, value: link, "aria-label": say("Share") }),
      button(
        { id: "copy", class: "primary", onclick: copy },
        isCopied ? say("Copied") : say("Copy the link"),
      ),
    ),
  ];
}

function share() {
  inTurn(async () => {
    const link = await linkTo((await ask("foundations", { text: state.text })).files);
    turnTo(() => linkPage(link, false));
  });
}

const refusedPage = () => [
  heading(refused.every(isQuestion) ? say("How is the map to be read?") : say("Not opened")),
  refused.map(refusalGroup),
];

export function drawDialog() {
  const describe = refused.length ? refusedPage : page;
  patch(dialog, describe?.());
  if (describe && !dialog.open) dialog.showModal();
  if (!describe) dialog.close();
}

export const showFiles = () => turnTo(filesPage);

export const buttons = () => [
  button({ id: "show-files", onclick: showFiles }, say("Files")),
  button({ id: "share", onclick: share }, say("Share")),
];
