// The file on the disk: saving to it, and noticing when another program has changed it.

import { ask } from "./api.js";
import { button } from "./controls.js";
import { h, isHalfTyped, remembered } from "./dom.js";
import { wayOut } from "./downloads.js";
import {
  draftsLeft,
  keepDraft,
  keepDraftAgain,
  keepingFailure,
  openNextDraft,
  takeDraft,
  unkeptDraft,
} from "./drafts.js";
import { handoverBox } from "./handover.js";
import { askingToRecode } from "./recoding.js";
import { refusal } from "./refusals.js";
import { askQuickly, edit, inTurn, open, refresh, replaceText, waitingEdits } from "./session.js";
import { changed, forgetProblem, notify, state } from "./state.js";
import { say } from "./words.js";

const POLL_MS = 1500;

let saved = null; // The text and revision on the disk that the page's text comes from.
let theirs = null; // Another revision that is there now, and has not been dealt with.
let restoredOver = null; // What was `saved` when a draft was brought back.

const isChanged = () => state.text !== saved.text || state.pending.length > 0;

/** Even an untouched text is unsaved once the disk no longer has it. */
export const isUnsaved = () => isChanged() || theirs !== null;

const isAtWork = () => isChanged() || state.edits > 0 || isHalfTyped(document.activeElement);

const hasWorkToLose = () => isUnsaved() || isAtWork();

const keep = remembered((text, written, { revision }, isUnsaved) => {
  const edits = JSON.parse(written);
  keepDraft({ text, edits, revision, isUnsaved: text !== "" && (isUnsaved || edits.length > 0) });
});

export const keepWork = () =>
  state.view && keep(state.text, JSON.stringify(waitingEdits()), saved, isUnsaved());

function restore(draft, disk) {
  const isDifferent = draft.text !== disk.text || draft.edits.length > 0;
  if (!isDifferent || !(draft.isUnsaved || theirs)) return;
  if (draft.revision !== disk.revision && draft.text !== disk.text)
    [saved, theirs] = [{ text: null, revision: draft.revision }, disk];
  restoredOver = saved;
  replaceText(draft.text);
  for (const each of draft.edits) edit(each);
}

export async function openFile() {
  const [draft, disk] = [await takeDraft(), await ask("disk")];
  [saved, theirs] = isReadable(disk) ? [disk, null] : [{ ...disk, text: "" }, disk];
  open(isReadable(disk) ? disk.text : (draft?.text ?? ""));
  if (draft?.text) restore(draft, disk);
  addEventListener("beforeunload", (event) => hasWorkToLose() && event.preventDefault());
  addEventListener("focus", refresh);
  addEventListener("input", () => (state.isServerLost ? changed() : keepWork()));
  setTimeout(poll, POLL_MS);
}

async function poll() {
  await lookAtDisk().finally(() => setTimeout(poll, POLL_MS));
  keepDraftAgain();
}

async function lookAtDisk() {
  const known = saved;
  const disk = await askQuickly("disk", { known: (theirs ?? saved).revision }).catch(() => null);
  if (state.isServerLost === Boolean(disk)) {
    changed({ isServerLost: !disk });
    if (disk) forgetProblem();
    refresh();
  }
  // What a save of this page has just written is no news.
  if (!disk || known !== saved || saved.isBeingReplaced) return;
  if (disk.revision === (theirs ?? saved).revision) return;
  if (!isReadable(disk)) theirs = disk;
  else if (disk.revision === saved.revision) theirs = null;
  else if (disk.text === state.text) [saved, theirs] = [disk, null];
  else if (isAtWork()) theirs = disk;
  else load(disk);
  changed();
}

const isGone = (disk) => disk.revision === "missing";

const isReadable = (disk) => !disk.problem && !isGone(disk);

function load(disk) {
  [saved, theirs] = [disk, null];
  replaceText(disk.text);
  notify(say("The file changed on the disk and was loaded again. Undo brings your version back."));
}

function discardDraft() {
  restoredOver = null;
  replaceText(saved.text);
}

/** Never replaces a revision other than the one given: the server sees to that. */
function write(revision) {
  inTurn(async () => {
    const text = state.text;
    saved = { ...saved, isBeingReplaced: true };
    try {
      const fields = { text, revision: revision ?? saved.revision };
      const answer = await askingToRecode((recode) => ask("save", { ...fields, recode }));
      [saved, theirs] = [{ text, revision: answer.revision }, null];
      if (answer.recoded) {
        notify(say("Saved as UTF-8, because the file’s old encoding cannot hold this text."));
        refresh();
      }
    } catch (error) {
      saved = { ...saved, isBeingReplaced: false };
      if (error.reason === "changed-on-disk") theirs = await ask("disk");
      throw error;
    }
  });
}

/** Where the file is gone, there is no other version to choose. */
export const save = () => write(theirs && isGone(theirs) ? theirs.revision : null);

const alert = (...content) => h("div", { role: "alert" }, content);

function stopped() {
  const plain = say("The studio has stopped. Run “sublang studio” again, and go on in the new page.");
  if (!unkeptDraft()) return alert(wayOut(plain));
  const advice = say(
    "The studio has stopped, and only this page has your last changes. Run “sublang studio” again, and paste its address here to take them there.",
  );
  return alert(wayOut(advice), handoverBox(unkeptDraft));
}

export const banner = () =>
  state.isServerLost
    ? stopped()
    : [
        choiceOfVersion(),
        draftsLeft > 0 &&
          alert(
            h("p", {}, say("Another tab has left unsaved work on this file.")),
            button({ id: "next-draft", onclick: openNextDraft }, say("Open it in a new tab")),
          ),
        keepingFailure && alert(h("p", {}, refusal(keepingFailure.reason, keepingFailure.detail))),
      ];

function choiceOfVersion() {
  if (theirs) return alert(conflict(theirs));
  return (
    restoredOver === saved &&
    alert(
      h("p", {}, say("The work that you had not saved is back.")),
      button({ id: "keep-draft", onclick: save }, say("Save it")),
      button({ id: "discard", onclick: () => inTurn(discardDraft) }, say("Go back to the saved file")),
    )
  );
}

function conflict(disk) {
  const what = isGone(disk) ? "gone" : disk.problem ? "unreadable" : "changed";
  const [name, detail] = [state.setup.name, disk.problem];
  const sentences = {
    gone: say("{name} has been moved or deleted.", { name }),
    unreadable: say("{name} has changed and can no longer be read ({detail}).", { name, detail }),
    changed: say("Another program has changed {name}, and you have unsaved work here.", { name }),
  };
  return [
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
  ];
}
