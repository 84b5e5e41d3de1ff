// The ways in which files come to the page. None of them replaces unsaved work.

import { ask } from "../api.js";
import { inTurn } from "../session.js";
import { changed, notify, state } from "../state.js";
import { say } from "../words.js";
import { keepText, show } from "./desk.js";
import { base64, filesOf } from "./links.js";
import { add, hasUnsavedWork } from "./shelf.js";

const SOURCE = /\.sonar$/i;
const TILESET = /\.(tsx|tsj)$/i;

/** What could not be opened: each has a `name`, a `problem` and, if it may help, `retry`. */
export let refused = [];

export const forgetRefused = () => (refused = []);

/** As a copy that is on no disk yet. The first is shown. */
export function openCopies(files, isWork = false) {
  keepText();
  const copies = files.map(({ name, text }) => ({ name, text, saved: isWork ? null : text }));
  show(add(copies, () => true)[0]);
}

export const openStarter = async (title) => openCopies([await ask("starter", { title })]);

export async function openLink() {
  const fragment = location.hash;
  // Or a reload would open it once more, in front of what has been made of it.
  history.replaceState(null, "", location.pathname + location.search);
  openCopies(await filesOf(fragment), true);
}

function refuse(refusal) {
  refused = [...refused, refusal];
  changed();
}

async function contentOf(file) {
  const { name } = file;
  const data = await file.slice(0, state.setup.dropped_bytes + 1).arrayBuffer().catch(() => null);
  if (data) return [{ name, bytes: base64(new Uint8Array(data)) }];
  refuse({ name, problem: say("This cannot be read. If it is a folder, open the files in it.") });
  return [];
}

async function openSources(contents) {
  const files = [];
  for (const { name, bytes } of contents) {
    const { text, problem } = await ask("decoded", { name, bytes });
    if (problem) refuse({ name, problem });
    else files.push({ name, bytes, text, saved: text });
  }
  if (!files.length) return;
  // The one to show is a scenario that none of the others names.
  const isNamed = ({ name }) => name === "pack.sonar" || files.some((f) => f.text.includes(`"${name}"`));
  files.sort((a, b) => isNamed(a) - isNamed(b));
  inTurn(() => {
    keepText();
    show(add(files, hasUnsavedWork)[0]);
  });
}

async function importMap(content, beside, islands = null) {
  const { name } = content;
  notify(say("Reading {name}…", { name }));
  const { problem, account, ...file } = await ask("imported", { ...content, beside, islands });
  changed({ notice: null });
  if (problem) return refuse({ name, problem, retry: (each) => importMap(content, beside, each) });
  inTurn(() => openCopies([file], true));
  notify(say("{name} was read as {account}.", { name, account }));
}

/** Sources are opened, and other tools' maps imported. */
export async function openChosen(chosen) {
  forgetRefused();
  const contents = (await Promise.all(chosen.map(contentOf))).flat();
  await openSources(contents.filter(({ name }) => SOURCE.test(name)));
  const others = contents.filter(({ name }) => !SOURCE.test(name));
  const maps = others.filter(({ name }) => !TILESET.test(name));
  for (const map of maps.length ? maps : others) {
    const beside = others.filter((each) => each !== map);
    await importMap(map, beside);
  }
}
