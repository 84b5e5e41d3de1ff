// The local studio's work in hand, which its server keeps through a reload, a crash or a restart.
//
// A draft has a `text`, the `edits` that are not yet in it, and the `revision` on the disk that it
// comes from. Each tab has its own. One that `isUnsaved` outlives its tab, and goes to the next.

import { ask, oneAtATime } from "./api.js";
import { handedOver } from "./handover.js";
import { changed } from "./state.js";
import { attempt } from "./storage.js";
import { claimName, namesInUse } from "./tab_names.js";

const TAB = "sublang tab";

let tab; // A random name, and all that the browser stores.
let latest = null;
let kept = null; // What the server has.

/** How many drafts of closed tabs wait beside this tab's. */
export let draftsLeft = 0;

/** Why the server cannot write the draft. */
export let keepingFailure = null;

export async function takeDraft() {
  tab = await claimName(attempt(() => sessionStorage.getItem(TAB)));
  attempt(() => sessionStorage.setItem(TAB, tab));
  const given = await handedOver();
  if (given) return given;
  const { draft, left } = await ask("take_draft", { tab, open: await namesInUse() });
  draftsLeft = left;
  return draft;
}

export function openNextDraft() {
  draftsLeft = 0; // The new tab tells of the rest.
  open(location.href, "_blank", "noopener");
  changed();
}

const send = oneAtATime(async () => {
  const draft = latest;
  const error = await ask("keep_draft", { tab, draft }).then(
    () => null,
    (declined) => declined,
  );
  if (!error) kept = draft;
  const failure = error?.reason === "no-server" ? null : error;
  if (failure?.reason !== keepingFailure?.reason) changed();
  keepingFailure = failure;
});

export function keepDraft(draft) {
  latest = draft;
  send();
}

/** A tab in another browser may have taken the draft, and then saved or discarded its own copy. */
export const keepDraftAgain = () => latest && (latest.isUnsaved || latest !== kept) && send();

/** The unsaved work that only this page has, if any. */
export const unkeptDraft = () =>
  latest?.isUnsaved && JSON.stringify(latest) !== JSON.stringify(kept) ? latest : null;
