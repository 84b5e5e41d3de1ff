// Every change of the text, in order. Typing counts at once. All else goes through one queue, and
// an answer to a text that has since been typed into is thrown away and asked for again.

import { ask } from "./api.js";
import { isHalfTyped } from "./dom.js";
import { changed, complain, forgetProblem, showsForms, state } from "./state.js";

const TYPING_PAUSE_MS = 800; // A longer one starts a new step of the history.
const HISTORY_STEPS = 500;
const PATIENCE_MS = 3000;
const RETRY_MS = 1500;

const past = [];
const future = [];
const queue = [];
let running = false;
let lastTyped = -Infinity;
let viewForms; // Which forms the view has.
let isJustOpened = false;
let noted = null; // While this is a list, an edit is put on it in place of being made.

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const isSettled = () => !running;

/** For more than the moment that an answer takes: it is overdue, or will not come. */
export const isViewBehind = () =>
  (state.viewText !== state.text || state.pending.length > 0) &&
  (state.overdue > 0 || state.isServerLost || !running);

function remember() {
  past.push(state.text);
  past.splice(0, past.length - HISTORY_STEPS);
  future.length = 0;
  lastTyped = -Infinity;
}

/** They are most of a view, so painting does without them. */
const wantedForms = () => (showsForms() ? (state.formsMode ?? "both") : null);

/** For a request that should be answered at once. The page says so while it is not. */
export async function askQuickly(name, fields) {
  let isOverdue = false;
  const timer = setTimeout(() => {
    isOverdue = true;
    changed({ overdue: state.overdue + 1 });
  }, PATIENCE_MS);
  try {
    return await ask(name, fields);
  } finally {
    clearTimeout(timer);
    if (isOverdue) changed({ overdue: state.overdue - 1 });
  }
}

async function examine(text, edit = null) {
  const forms = wantedForms();
  const [team, event] = [state.formsTeam, state.formsEvent];
  return { ...(await askQuickly("examine", { text, edit, forms, team, event })), forms };
}

function show({ text, view, forms }, changes = {}) {
  viewForms = forms;
  const kept = isJustOpened && !view.maps[state.mode] ? null : state.mode;
  const mode = kept ?? Object.keys(view.maps)[0] ?? state.setup.modes[0];
  isJustOpened &&= text !== state.text;
  changed({ view, viewText: text, mode, ...changes });
}

async function work() {
  if (running) return;
  running = true;
  changed();
  while (queue.length || state.viewText !== state.text || viewForms !== wantedForms()) {
    const task = queue.shift();
    const text = state.text;
    try {
      if (task) await task();
      else show({ ...(await examine(text)), text });
    } catch (error) {
      complain(error);
      if (!task && !queue.length) break;
    }
  }
  running = false;
  changed();
}

/** Runs `task` once all earlier edits are in the text. `change` is the edit that it makes, if any. */
export function inTurn(task, change = null) {
  forgetProblem();
  changed({ edits: state.edits + 1, pending: [...state.pending, change].filter(Boolean) });
  queue.push(async () => {
    try {
      await task();
    } finally {
      changed({ edits: state.edits - 1, pending: state.pending.filter((each) => each !== change) });
    }
  });
  work();
}

/** Looks at the text again: other forms are shown, or a parent file may have changed. */
export function refresh() {
  viewForms = undefined;
  work();
}

/** Another file, which has a history of its own. */
export function open(text) {
  [past.length, future.length, lastTyped] = [0, 0, -Infinity];
  Object.assign(state, { text, spotlight: null, cursor: null, formsTeam: null });
  Object.assign(state, { lateFindings: [], lateText: null });
  isJustOpened = true;
  refresh();
}

export function type(text) {
  if (performance.now() - lastTyped > TYPING_PAUSE_MS) remember();
  lastTyped = performance.now();
  forgetProblem();
  changed({ text });
  work();
}

export function replaceText(text) {
  if (text !== state.text) remember();
  changed({ text });
  work();
}

function travel(from, to) {
  const step = () => {
    if (!from.length) return;
    to.push(state.text);
    lastTyped = -Infinity;
    changed({ text: from.pop() });
    work();
  };
  forgetProblem();
  if (state.edits) inTurn(step);
  else step();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** `afterwards` gets the text as it was. `onRefusal` gets the error, in place of the notice. */
export function edit(fields, afterwards = () => {}, onRefusal = complain) {
  if (noted) return void noted.push(fields);
  const apply = async () => {
    let before, answer;
    do {
      before = state.text;
      answer = await examine(before, fields).catch(pauseIfStopped);
    } while (!answer || state.text !== before);
    if (answer.text !== before) remember();
    show(answer, { text: answer.text });
    afterwards(before);
  };
  inTurn(() => apply().catch(onRefusal), fields);
}

/** The edits that are not yet in the text, with the one that a half-typed text box would make. */
export function waitingEdits() {
  const field = document.activeElement;
  const all = (noted = [...state.pending]);
  try {
    if (isHalfTyped(field) && field.matches(".wording > *")) field.onchange({ target: field });
  } finally {
    noted = null;
  }
  // Each holds its box's whole text, and would be out of date after an earlier one from that box.
  const boxes = all.map((each) => each.kind === "text" && JSON.stringify({ ...each, words: 0 }));
  return all.filter((_, index) => !boxes[index] || boxes.lastIndexOf(boxes[index]) === index);
}

/** An edit waits, and so reaches the next studio in the draft. */
function pauseIfStopped(error) {
  if (error.reason !== "no-server") throw error;
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

/**
 * One drag of a brush, and one step of the history. Each request paints all its cells so far on the
 * text as it was before, so that the result does not depend on how fast anything was.
 */
export class Stroke {
  #version = 0;
  #isOver = false;
  #wake = () => {};

  /** With no cell yet, nothing is sent until it is revised. */
  constructor(fields, cells) {
    Object.assign(this, { fields, cells });
    changed({ strokes: [...state.strokes, this] });
    const leave = () => changed({ strokes: state.strokes.filter((each) => each !== this) });
    inTurn(() => this.#send().finally(leave), this);
  }

  toJSON() {
    return { kind: "paint", ...this.fields, cells: this.cells };
  }

  revise(changes) {
    Object.assign(this, changes);
    this.#version += 1;
    this.#wake();
    changed({ strokes: [...state.strokes] });
  }

  finish() {
    this.#isOver = true;
    this.#wake();
  }

  async #send() {
    let sent = this.cells.length ? -1 : 0;
    let before, latest, isRemembered;
    while (sent !== this.#version || !this.#isOver) {
      if (sent === this.#version) {
        await new Promise((resolve) => (this.#wake = resolve));
        continue;
      }
      if (state.text !== latest) [before, latest, isRemembered] = [state.text, state.text, false];
      const version = this.#version;
      const answer = await examine(before, this.toJSON()).catch(pauseIfStopped);
      if (!answer || state.text !== latest) continue;
      if (!isRemembered && answer.text !== before) {
        remember();
        isRemembered = true;
      }
      [latest, sent] = [answer.text, version];
      show(answer, { text: latest });
    }
  }
}
