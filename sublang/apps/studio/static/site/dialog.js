// The dialog behind "Files" and "Share".

import { ask } from "../api.js";
import { adder, button, group, iconButton } from "../controls.js";
import { byId, h, patch } from "../dom.js";
import { isPlayable } from "../play_button.js";
import { agreesToUtf8 } from "../recoding.js";
import { refusal } from "../refusals.js";
import { inTurn } from "../session.js";
import { changed, state } from "../state.js";
import { figure, say, titleOf } from "../words.js";
import { keepText, save, show } from "./desk.js";
import { fileList, stopRenaming } from "./file_list.js";
import { CHAT_CHARACTERS, isLink, linkTo, playLink } from "./links.js";
import { forgetRefused, openChosen, openCopies, openStarter, refused } from "./opening.js";
import { pick } from "./picking.js";
import { makePreviews, thumbnail } from "./previews.js";
import { isQuestion, refusalGroup } from "./questions.js";

const dialog = byId("files");
let page = null; // Describes what the dialog shows, while it is open.

function turnTo(describe) {
  page = describe;
  forgetRefused();
  stopRenaming();
  changed();
}

const close = () => turnTo(null);

dialog.oncancel = close;

// It would hide what comes, and what is said about that.
addEventListener("drop", ({ dataTransfer }) => dataTransfer.types.includes("Files") && close(), true);
addEventListener("hashchange", () => isLink(location.hash) && close());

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

const exhibit = ({ title, map, files }) =>
  button(
    { "data-name": files[0].name, onclick: closing(() => openCopies(files)) },
    thumbnail(map),
    titleOf(title, files[0].name),
  );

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
        fileList(closing(show)),
        h(
          "p",
          {},
          say(
            "Only this browser keeps them, and it may clear them: Safari does after a week away. Save puts a file on your computer.",
          ),
        ),
      ),
    ),
    group(
      say("Start from the gallery"),
      h("div", { id: "gallery" }, state.setup.gallery.map(exhibit)),
      state.setup.pack_page &&
        h("p", {}, h("a", { href: state.setup.pack_page, target: "_blank" }, say("All scenarios"))),
    ),
  ),
  h("a", { id: "licences", href: "licences.html", target: "_blank" }, say("Licences")),
];

const fileInstead = (sentence) => [
  h("p", { class: "unsaved" }, sentence),
  button({ id: "send-file", onclick: closing(() => save(true)) }, say("Save the file to send")),
];

const noLinkPage = () => [
  heading(say("Share")),
  h("div", { class: "group" }, fileInstead(refusal("long-link"))),
];

/** `copied` is the id of the box that was copied last, if that worked. */
function linkPage(link, copied) {
  const box = (id, address, label, attributes) => {
    const onclick = async () => {
      byId(id).select();
      const worked = await navigator.clipboard?.writeText(address).then(
        () => id,
        () => null,
      );
      turnTo(() => linkPage(link, worked));
    };
    return [
      h("input", { id, readonly: true, value: address, "aria-label": label }),
      button({ ...attributes, onclick }, copied === id ? say("Copied") : label),
    ];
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
      box("link", link, say("Copy the link"), { id: "copy", class: "primary" }),
      isPlayable() && [
        h("p", {}, say("Whoever opens this one can play it at once.")),
        box("play-link", playLink(link), say("Copy the Play link"), { id: "copy-play" }),
      ],
      link.length > CHAT_CHARACTERS &&
        fileInstead(
          say(
            "It has {length} characters, and some chat apps take only {most}. There, send the file instead.",
            { length: figure(link.length), most: figure(CHAT_CHARACTERS) },
          ),
        ),
    ),
  ];
}

function share() {
  inTurn(async () => {
    if (!agreesToUtf8(state.view.guessed_lines)) return;
    try {
      const link = await linkTo((await ask("foundations", { text: state.text })).files);
      turnTo(() => linkPage(link, null));
    } catch (error) {
      if (error.reason !== "long-link") throw error;
      turnTo(noLinkPage);
    }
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

export function showFiles() {
  turnTo(filesPage);
  inTurn(() => {
    keepText();
    makePreviews();
  });
}

export const buttons = () => [
  button({ id: "show-files", onclick: showFiles }, say("Files")),
  button({ id: "share", onclick: share }, say("Share")),
];
