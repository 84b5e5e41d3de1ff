// The file on the page: keeping it as it changes, saving it, and putting another in its place.

import { post } from "../api.js";
import { offer } from "../downloads.js";
import { inTurn, open, refresh, replaceText } from "../session.js";
import { changed, state } from "../state.js";
import { baseName } from "./picking.js";
import { fileAt, filesIn, hasUnsavedWork, keep, keyOf, markShown } from "./shelf.js";

export let current = { folder: 1, name: "", text: "", saved: "" };

/** A sentence about how this file came here, which stays until it is sent away. */
export let tip = null;

export function tell(sentence) {
  tip = sentence;
  changed();
}

export const isUntouchedExample = () => current.isExample && !isUnsaved();

export const isUnsaved = () => state.text !== current.saved;

/** What a worker needs of the files. The page's own text comes with each request. */
export function surroundings() {
  const others = filesIn(current.folder).filter(({ name }) => name !== current.name);
  const texts = Object.fromEntries(others.map(({ name, text }) => [name, text]));
  return { file: current.name, texts: JSON.stringify(texts) };
}

export function keepText() {
  if (state.text !== current.text) current = keep({ ...current, text: state.text });
}

export function show(file) {
  keepText();
  current = fileAt(keyOf(file));
  tip = null;
  markShown(current);
  state.setup.name = current.name;
  open(current.text);
}

export function followOtherTab() {
  if (!current.name) return;
  const theirs = fileAt(keyOf(current));
  if (!theirs && hasUnsavedWork(current)) keep(current);
  if (theirs) {
    current = theirs;
    replaceText(theirs.text);
  }
  refresh();
}

export function save() {
  inTurn(async () => {
    const { text } = state;
    // Work can be saved even when Python is lost, though then only as UTF-8.
    const answer = await post("encoded", { text, bytes: current.bytes }).catch((error) => {
      if (["cannot-fetch", "outdated", "broke"].includes(error.reason)) return new Response(text);
      throw error;
    });
    offer(
      new Blob([await answer.blob()], { type: "application/octet-stream" }),
      baseName(current.name),
    );
    current = keep({ ...current, saved: text, isExample: false });
    changed();
  });
}
