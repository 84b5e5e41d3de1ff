// The files in this browser, as the Files dialog lists, renames and removes them.

import { Declined } from "../api.js";
import { button, iconButton } from "../controls.js";
import { byId, classes, h } from "../dom.js";
import { refusal } from "../refusals.js";
import { inTurn, refresh } from "../session.js";
import { changed } from "../state.js";
import { language, say, titleOf } from "../words.js";
import { current, rename } from "./desk.js";
import { baseName } from "./picking.js";
import { dependentsOf, knownPreview, makePreviews, thumbnail } from "./previews.js";
import { allFiles, hasUnsavedWork, keyOf, remove } from "./shelf.js";

/** @typedef {import("./previews.js").Stored} Stored */

const MOST_NAMED = 4;

/** @type {{key: string, typed: string, problem?: string} | null} */
let renaming = null;

export function stopRenaming() {
  renaming = null;
  changed();
}

/** @param {Stored[]} files */
const namesOf = (files) =>
  files
    .slice(0, MOST_NAMED + 1)
    .map(({ name }, index) => (index < MOST_NAMED ? name : "…"))
    .join(", ");

/** @param {Stored} file */
async function discard(file) {
  const { name } = file;
  const names = namesOf(await dependentsOf(file));
  const warnings = [
    names && say("Without {name}, these files will not work: {names}.", { name, names }),
    hasUnsavedWork(file) && say("{name} has unsaved work.", { name }),
  ].filter(Boolean);
  if (warnings.length && !confirm([...warnings, say("Remove it for good?")].join(" "))) return;
  remove(file);
  refresh();
}

/** @param {Stored} file */
function startRenaming(file) {
  renaming = { key: keyOf(file), typed: baseName(file.name).replace(/\.sonar$/i, "") };
  changed();
  queueMicrotask(() => /** @type {HTMLInputElement} */ (byId("new-name")).select());
}

/**
 * @param {Stored} file
 * @param {NonNullable<typeof renaming>} entry
 */
function renameForm(file, entry) {
  /** @param {unknown} error */
  const explain = (error) => {
    if (!(error instanceof Declined)) throw error;
    const { reason, detail } = /** @type {Declined & Record<string, string>} */ (error);
    entry.problem = refusal(reason, detail);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    inTurn(() => rename(file, entry.typed).then(stopRenaming, explain).then(() => void makePreviews()));
  };
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => (entry.typed = target.value);
  const box = { id: "new-name", value: entry.typed, required: true, autocomplete: "off", oninput };
  return h(
    "form",
    { onsubmit },
    h("input", { ...box, "aria-label": say("Rename {name}", { name: file.name }) }),
    button({ type: "submit", class: "primary" }, say("Rename")),
    iconButton("back", say("Cancel"), { onclick: stopRenaming }),
    entry.problem && h("p", { role: "alert", class: "unsaved" }, entry.problem),
  );
}

/**
 * @param {Stored} file
 * @param {Stored[]} all
 */
function description(file, all) {
  const preview = knownPreview(file);
  const names = namesOf(
    all.filter(
      (each) => each.folder === file.folder && knownPreview(each)?.rests_on.includes(file.name),
    ),
  );
  const date = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  return [
    thumbnail(preview?.map),
    h(
      "span",
      {},
      h("b", { dir: "auto" }, titleOf(preview?.title ?? {}, baseName(file.name))),
      h("small", { class: "name" }, file.name),
      names && h("small", {}, say("needed by {names}", { names })),
      h(
        "small",
        {},
        Number.isFinite(file.changed) && h("time", {}, date.format(file.changed), " "),
        hasUnsavedWork(file) && h("span", { class: "unsaved" }, say("not saved yet")),
      ),
    ),
  ];
}

/**
 * @param {Stored} file
 * @param {Stored[]} all
 * @param {(file: Stored) => void} choose
 */
function row(file, all, choose) {
  const { name } = file;
  const isCurrent = keyOf(file) === keyOf(current);
  return h(
    "li",
    { "data-name": name, class: classes(isCurrent && "current") },
    button({ class: "file", onclick: () => choose(file) }, description(file, all)),
    iconButton("pencil", say("Rename {name}", { name }), {
      class: "plain rename",
      disabled: baseName(name) === "pack.sonar",
      onclick: () => startRenaming(file),
    }),
    iconButton("bin", say("Remove {name} from this browser", { name }), {
      class: "plain remove",
      disabled: isCurrent,
      onclick: () => discard(file),
    }),
    renaming?.key === keyOf(file) && renameForm(file, renaming),
  );
}

/**
 * The newest come first. A file that an older release stored has no date.
 * @param {(file: Stored) => void} choose
 */
export function fileList(choose) {
  const files = allFiles().sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
  return h(
    "ul",
    { id: "shelf" },
    files.map((file) => row(file, files, choose)),
  );
}
