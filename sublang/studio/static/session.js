// Every change of the text, in order. Typing counts at once. All else goes through one queue, and
// an answer to a text that has since been typed into is thrown away and asked for again.

import { ask } from "./api.js";
import { changed, complain, showsForms, state } from "./state.js";

const TYPING_PAUSE_MS = 800; // A longer one starts a new step of the history.
const HISTORY_STEPS = 500;

const past = [];
const future = [];
const queue = [];
let running = false;
let lastTyped = -Infinity;
let viewForms; // Which forms the view has.

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const isSettled = () => !running;

function remember() {
  past.push(state.text);
  past.splice(0, past.length - HISTORY_STEPS);
  future.length = 0;
  lastTyped = -Infinity;
}

/** They are most of a view, so painting does without them. */
const wantedForms = () => (showsForms() ? (state.formsMode ?? "both") : null);

async function examine(text, edit = null) {
  const forms = wantedForms();
  return { ...(await ask("examine", { text, edit, forms, team: state.formsTeam })), forms };
}

function show({ text, view, forms }, changes = {}) {
  viewForms = forms;
  const mode = state.mode ?? Object.keys(view.maps)[0] ?? state.setup.modes[0];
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

/** Runs `task` once all earlier edits are in the text. */
export function inTurn(task) {
  state.edits += 1;
  queue.push(async () => {
    try {
      await task();
    } finally {
      changed({ edits: state.edits - 1 });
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
  Object.assign(state, { text, lateFindings: [], spotlight: null, cursor: null });
  refresh();
}

export function type(text) {
  if (performance.now() - lastTyped > TYPING_PAUSE_MS) remember();
  lastTyped = performance.now();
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
  if (state.edits) inTurn(step);
  else step();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function edit(fields, afterwards = () => {}) {
  inTurn(async () => {
    let before, answer;
    do {
      before = state.text;
      answer = await examine(before, fields);
    } while (state.text !== before);
    if (answer.text !== before) remember();
    show(answer, { text: answer.text });
    afterwards();
  });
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
    inTurn(() =>
      this.#send().finally(() => changed({ strokes: state.strokes.filter((s) => s !== this) })),
    );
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
      const answer = await examine(before, { kind: "paint", ...this.fields, cells: this.cells });
      if (state.text !== latest) continue;
      if (!isRemembered && answer.text !== before) {
        remember();
        isRemembered = true;
      }
      [latest, sent] = [answer.text, version];
      show(answer, { text: latest });
    }
  }
}
