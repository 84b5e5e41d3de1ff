// The file on the page: keeping it as it changes, saving it, and putting another in its place.

import { Declined } from "../api.js";
import { base64 } from "../base64.js";
import { offer } from "../file_offer.js";
import { keepPicture, keptPicture } from "../picture_store.js";
import { agreesToUtf8, askingToRecode } from "../recoding.js";
import { inTurn, open, refresh, replaceText } from "../session.js";
import { changed, notify, state } from "../state.js";
import { language, say } from "../words.js";
import { baseName } from "./picking.js";
import { fileAt, hasUnsavedWork, keep, keyOf, markShown, remove, surroundingsOf } from "./shelf.js";
import { quick } from "./workers.js";

const PYTHON_IS_LOST = ["cannot-fetch", "outdated", "broke"];

export let current = { folder: 1, name: "", text: "", saved: "" };

/** A sentence about how this file came here, which stays until it is sent away. */
export let tip = null;

export function tell(sentence) {
  tip = sentence;
  changed();
}

export const isUntouchedExample = () => current.isExample && !isUnsaved();

export const isUnsaved = () => state.text !== current.saved;

export function keepText() {
  if (state.text !== current.text)
    current = keep({ ...current, text: state.text, changed: Date.now() });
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

/** A request about any file, and not just the one on the page. */
function askAbout(file, name, more = {}) {
  const fields = JSON.stringify({ language, text: file.text, original: file.bytes, ...more });
  return quick.ask({ name, fields, ...surroundingsOf(file) });
}

const sibling = (file, name) => fileAt(keyOf({ ...file, name }));

/** The files that name it follow. No disk has it under its new name, so it counts as unsaved. */
export async function rename(file, typed) {
  keepText();
  const answer = await askAbout(sibling(file, file.name), "renamed", { typed });
  const { name, texts } = await answer.json();
  if (name === file.name) return;
  const picture = await keptPicture(keyOf(file));
  if (picture) await keepPicture(keyOf({ ...file, name }), picture);
  for (const [each, text] of Object.entries(texts)) keep({ ...sibling(file, each), text });
  const renamed = keep({ ...sibling(file, file.name), name, saved: null, isExample: false });
  const shown = keyOf(file) === keyOf(current) ? renamed : sibling(current, current.name);
  remove(file);
  // With a new history, since undo would bring back the old name.
  if (shown === current) refresh();
  else show(shown);
}

async function bytesOf(file) {
  const answer = await askingToRecode((recode) => askAbout(file, "encoded", { recode }));
  return new Uint8Array(await answer.arrayBuffer());
}

const download = (data, name) => offer(new Blob([data], { type: "application/octet-stream" }), name);

/** `bytes` are those that were written, which may have another encoding by now. */
function markSaved(file, bytes) {
  const now = sibling(file, file.name) ?? file;
  const marked = keep({ ...now, saved: file.text, isExample: false, bytes: now.bytes && bytes });
  if (keyOf(file) === keyOf(current)) current = marked;
}

const isOnDisk = (file) => file.bytes && !hasUnsavedWork(file);

async function saveWithFoundations(file, isForOthers) {
  const needed = (await (await askAbout(file, "foundations")).json()).files.slice(1);
  const foundations = needed.map(({ name }) => sibling(file, name));
  const files = isForOthers || !foundations.every(isOnDisk) ? [file, ...foundations] : [file];
  const written = [];
  for (const each of files) written.push(await bytesOf(each));
  const contents = Object.fromEntries(files.map(({ name }, at) => [name, base64(written[at])]));
  if (files.length === 1) download(written[0], baseName(file.name));
  else {
    const name = baseName(file.name).replace(/\.sonar$/i, ".zip");
    download(await (await askAbout(file, "bundle", { contents })).blob(), name);
    notify(say("{name} holds this scenario and the files that it builds on.", { name }));
  }
  for (const each of files) markSaved(each, contents[each.name]);
}

/** Work can be saved even when Python is lost, though then only as UTF-8, and one file at a time. */
function saveAlone(file) {
  if (!agreesToUtf8(state.view.guessed_lines)) throw new Declined("guessed-letters");
  download(file.text, baseName(file.name));
  markSaved(file, file.bytes);
}

/** Its foundations come too, unless the designer has them on the disk and it is not `isForOthers`. */
export function save(isForOthers = false) {
  inTurn(async () => {
    keepText();
    const file = current;
    await saveWithFoundations(file, isForOthers).catch((error) => {
      if (!PYTHON_IS_LOST.includes(error.reason)) throw error;
      saveAlone(file);
    });
    if (current.bytes !== file.bytes) refresh(); // A guessed encoding may be one no more.
    changed();
  });
}
