// The file on the disk: saving to it, and noticing when another program has changed it.

import { ask } from "./api.js";
import { button } from "./controls.js";
import { h, isHalfTyped } from "./dom.js";
import { refusal } from "./refusals.js";
import { inTurn, open, refresh, replaceText } from "./session.js";
import { changed, notify, state } from "./state.js";
import { say } from "./words.js";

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
  notify(say("The file changed on the disk and was loaded again. Undo brings your version back."));
}

/** Never replaces a revision other than the one given: the server sees to that. */
function write(revision) {
  inTurn(async () => {
    const text = state.text;
    saved = { ...saved, isBeingReplaced: true };
    try {
      const answer = await ask("save", { text, revision: revision ?? saved.revision });
      [saved, theirs] = [{ text, revision: answer.revision }, null];
      if (answer.recoded)
        notify(say("Saved as UTF-8, because the file’s old encoding cannot hold this text."));
    } catch (error) {
      saved = { ...saved, isBeingReplaced: false };
      if (error.reason === "changed-on-disk") theirs = await ask("disk");
      throw error;
    }
  });
}

export const save = () => write(null);

export function banner() {
  const alert = (...content) => h("div", { role: "alert" }, content);
  if (isServerLost) return alert(h("p", {}, refusal("no-server")));
  if (!theirs) return null;
  const disk = theirs;
  const what = isGone(disk) ? "gone" : disk.problem ? "unreadable" : "changed";
  const [name, detail] = [state.setup.name, disk.problem];
  const sentences = {
    gone: say("{name} has been moved or deleted.", { name }),
    unreadable: say("{name} has changed and can no longer be read ({detail}).", { name, detail }),
    changed: say("Another program has changed {name}, and you have unsaved work here.", { name }),
  };
  return alert(
    h("p", {}, sentences[what]),
    what === "changed" &&
      button(
        { id: "take-theirs", onclick: () => inTurn(() => load(disk)) },
        say("Load it from the disk"),
      ),
    button(
      { id: "keep-mine", onclick: () => write(disk.revision) },
      say("Save my version in its place"),
    ),
  );
}
