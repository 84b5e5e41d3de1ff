// The file on the disk: saving to it, and noticing when another program has changed it.

import { ask } from "./api.js";
import { button } from "./controls.js";
import { h, isHalfTyped } from "./dom.js";
import { inTurn, open, refresh, replaceText } from "./session.js";
import { changed, notify, state } from "./state.js";
import { t } from "./words.js";

const POLL_MS = 1500;

let saved = null; // The text and revision on the disk that the page's text comes from.
let theirs = null; // Another revision that is there now, and has not been dealt with.
let isServerLost = false;

export const isUnsaved = () => state.text !== saved.text;

const hasWorkToLose = () => isUnsaved() || state.edits > 0 || isHalfTyped(document.activeElement);

export async function openFile() {
  saved = await ask("disk");
  open(saved.text ?? "");
  if (saved.problem) theirs = saved;
  addEventListener("beforeunload", (event) => hasWorkToLose() && event.preventDefault());
  addEventListener("focus", refresh);
  const poll = () => lookAtDisk().finally(() => setTimeout(poll, POLL_MS));
  setTimeout(poll, POLL_MS);
}

async function lookAtDisk() {
  const known = saved;
  const disk = await ask("disk", { known: (theirs ?? saved).revision }).catch(() => null);
  if (isServerLost === Boolean(disk)) {
    isServerLost = !disk;
    refresh();
  }
  // What a save of this page has just written is no news.
  if (!disk || known !== saved || saved.isBeingReplaced) return;
  if (disk.revision === (theirs ?? saved).revision) return;
  if (disk.revision === saved.revision) theirs = null;
  else if (disk.text === state.text && !isGone(disk)) [saved, theirs] = [disk, null];
  else if (hasWorkToLose() || disk.problem || isGone(disk)) theirs = disk;
  else load(disk);
  changed();
}

const isGone = (disk) => disk.revision === "missing";

function load(disk) {
  [saved, theirs] = [disk, null];
  replaceText(disk.text);
  notify(t("disk.loaded"));
}

/** Never replaces a revision other than the one given: the server sees to that. */
function write(revision) {
  inTurn(async () => {
    const text = state.text;
    saved = { ...saved, isBeingReplaced: true };
    try {
      const answer = await ask("save", { text, revision: revision ?? saved.revision });
      [saved, theirs] = [{ text, revision: answer.revision }, null];
      if (answer.recoded) notify(t("disk.recoded"));
    } catch (error) {
      saved = { ...saved, isBeingReplaced: false };
      if (error.reason === "changed-on-disk") theirs = await ask("disk");
      throw error;
    }
  });
}

export function save() {
  const field = document.activeElement;
  if (isHalfTyped(field)) field.dispatchEvent(new Event("change"));
  write(null);
}

export function banner() {
  const alert = (...content) => h("div", { role: "alert" }, content);
  if (isServerLost) return alert(h("p", {}, t("declined.no-server")));
  if (!theirs) return null;
  const disk = theirs;
  const what = isGone(disk) ? "gone" : disk.problem ? "unreadable" : "changed";
  return alert(
    h("p", {}, t(`disk.${what}`, { name: state.setup.name, detail: disk.problem })),
    what === "changed" &&
      button({ id: "take-theirs", onclick: () => inTurn(() => load(disk)) }, t("disk.take-theirs")),
    button({ id: "keep-mine", onclick: () => write(disk.revision) }, t("disk.keep-mine")),
  );
}
