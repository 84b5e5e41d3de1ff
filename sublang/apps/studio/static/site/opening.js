// The ways in which files come to the page. None of them replaces a file.

import { ask, Declined } from "../api.js";
import { base64 } from "../base64.js";
import { isHalfTyped } from "../dom.js";
import { inTurn, refresh } from "../session.js";
import { changed, complain, notify, state, withdraw } from "../state.js";
import { tracePicture } from "../tracing.js";
import { say } from "../words.js";
import { current, keepText, show, tell } from "./desk.js";
import { filesOf, isLink } from "./links.js";
import { baseName, isSource } from "./picking.js";
import { add, fileAt, keep, keyOf, mentions } from "./shelf.js";
import { idTo } from "./short_addresses.js";

const TILESET = /\.(tsx|tsj)$/i;

/** What could not be opened: each has a `name`, a `problem` and perhaps a question. */
export let refused = [];
let refusals = 0;

export const forgetRefused = () => (refused = []);

/** A link or a drop moves no focus, so what is half typed would end up in the file that comes. */
export function arrive(task) {
  if (isHalfTyped(document.activeElement)) document.activeElement.blur();
  inTurn(task);
}

const asExample = (file) => ({ ...file, saved: file.text, isExample: true });

/** As a copy that is on no disk yet. The first is shown. */
export function openCopies(files, isWork = false) {
  keepText();
  const copies = files.map((file) => (isWork ? { ...file, saved: null } : asExample(file)));
  show(add(copies)[0]);
}

export const openStarter = async (title) => openCopies([await ask("starter", { title })], true);

export const hasLink = () => isLink(location.hash) || Boolean(idTo("open"));

function openExhibit(id) {
  const exhibit = state.setup.gallery.find((each) => each.id === id);
  if (!exhibit) throw new Declined("not-published", id);
  openCopies(exhibit.files);
}

export async function openLink() {
  try {
    if (idTo("open")) openExhibit(idTo("open"));
    else openCopies(await filesOf(location.hash), true);
  } finally {
    // Or a reload would open it once more, in front of what has been made of it.
    history.replaceState(null, "", location.pathname + location.search);
  }
}

function refuse(refusal) {
  refused = [...refused, Object.assign(refusal, { id: (refusals += 1) })];
  changed();
}

async function contentOf({ name, file }) {
  const data = await file
    ?.slice(0, state.setup.dropped_bytes + 1)
    .arrayBuffer()
    .catch(() => null);
  if (data) return [{ name, bytes: base64(new Uint8Array(data)) }];
  refuse({ name, problem: say("This file cannot be read.") });
  return [];
}

/** Loose files, of which the one on the page lacks some, join it. It stays on the page. */
function supply(files) {
  const { folder } = current;
  const isFree = ({ name }) => !name.includes("/") && !fileAt(keyOf({ folder, name }));
  const fresh = files.filter(isFree);
  const isNeeded = ({ name }) => state.view?.missing.includes(name);
  const isHere = (file) => fileAt(keyOf({ ...file, folder }))?.saved === file.text;
  if (!fresh.some(isNeeded) || !files.every((file) => isFree(file) || isHere(file))) return false;
  for (const file of fresh) keep({ ...file, folder, changed: Date.now() });
  refresh();
  return true;
}

/** Whoever started from the gallery has never had that scenario's parent on a disk. */
export function supplyFromGallery(files) {
  for (const file of files.map((each) => ({ ...asExample(each), folder: current.folder }))) {
    if (!fileAt(keyOf(file))) keep({ ...file, changed: Date.now() });
  }
  refresh();
}

/** The one that was on the page, or else a scenario that none of the others names. */
function foremost(files) {
  const isNamed = (name) => files.some((file) => mentions(file, { name }));
  const rank = ({ name, text }) =>
    text === current.saved && files.length > 1 && state.view?.missing.length
      ? -1
      : isNamed(name) + 2 * /^\s*(pack|ruleset)\s/m.test(text);
  return files.toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
}

async function openSources(contents) {
  const files = [];
  for (const { name, bytes } of contents) {
    const { text, problem } = await ask("decoded", { name, bytes });
    if (problem) refuse({ name, problem });
    else files.push({ name, bytes, text, saved: text });
  }
  if (!files.length) return;
  arrive(() => {
    keepText();
    if (supply(files)) return;
    show(add(foremost(files))[0]);
    if (files.length > 1) notify(say("The other files that you opened are under “Files”."));
  });
}

async function importMap(content, beside, answers = []) {
  const name = baseName(content.name);
  const waiting = notify(say("Reading {name}…", { name }), false, { stays: true });
  const result = await ask("imported", { ...content, beside, answers });
  withdraw(waiting);
  if (result.problem) {
    const retry = (all) => {
      refused = refused.filter((each) => each !== refusal);
      importMap(content, beside, all).catch(complain);
    };
    const refusal = { ...result, name, answers, retry };
    return refuse(refusal);
  }
  arrive(() => {
    openCopies([{ name: result.name, text: result.text }], true);
    tell(say("{name} was read as {account}.", { name, account: result.account }));
  });
}

/** The sources in a zip, such as Save gives. Any other file stands for itself. */
async function unpacked(content) {
  if (!/\.zip$/i.test(content.name)) return [content];
  const { files } = await ask("unzipped", content);
  return files.length ? files : [content];
}

async function openAll(chosen) {
  const pictures = chosen.filter(({ file }) => file?.type.startsWith("image/"));
  const rest = chosen.filter((each) => !pictures.includes(each));
  const read = (await Promise.all(rest.map(contentOf))).flat();
  const contents = (await Promise.all(read.map(unpacked))).flat();
  // Beside other files, a picture is more likely a tileset's than a map to trace.
  if (!rest.length && state.view) return tracePicture(pictures[0].file);
  await openSources(contents.filter(({ name }) => isSource(name)));
  const others = contents.filter(({ name }) => !isSource(name));
  const maps = others.filter(({ name }) => !TILESET.test(name));
  for (const map of maps.length ? maps : others) {
    const beside = others.filter((each) => each !== map);
    await importMap(map, beside);
  }
}

/** Sources are opened, and other tools' maps imported. `chosen` is a promise, from picking.js. */
export function openChosen(chosen) {
  forgetRefused();
  chosen.then(openAll).catch(complain);
}
