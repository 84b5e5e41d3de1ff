// The local studio's work in hand, which the browser keeps through a reload, a crash or a restart.
//
// A draft has a `text`, the `edits` that are not yet in it, and the `revision` on the disk that it
// comes from. A tab keeps its own even when that is saved, since the file may vanish at any moment.
// One that `isUnsaved` is also left for whichever tab opens the file next.

import { fileKey } from "./state.js";
import { attempt } from "./storage.js";

let left = null; // What this tab has left or taken. Another tab's draft is not its to remove.
let isForOthers = false;

const key = () => `sublang draft ${fileKey()}`;

export function takeDraft() {
  left = attempt(() => sessionStorage.getItem(key()) ?? localStorage.getItem(key()));
  return left && JSON.parse(left);
}

/** The old one goes first, so that a full storage holds no draft rather than one that is behind. */
export function keepDraft(draft) {
  const written = JSON.stringify(draft);
  isForOthers = draft.isUnsaved && draft.text !== "";
  attempt(() => {
    sessionStorage.removeItem(key());
    if (localStorage.getItem(key()) === left) localStorage.removeItem(key());
    sessionStorage.setItem(key(), written);
    if (isForOthers) localStorage.setItem(key(), written);
  });
  left = written;
}

/** Another tab may have taken the draft, and then saved or discarded its own copy. */
export function leaveDraftAgain() {
  attempt(() => isForOthers && !localStorage.getItem(key()) && localStorage.setItem(key(), left));
}
