// What the page's parts share. Whoever changes it calls `changed`, which redraws before
// the browser's next event: a key must never meet a source that is behind.

import { Declined } from "./api.js";
import { remembered } from "./dom.js";
import { refusal } from "./refusals.js";

const NOTICE_MS = 6000;

export const state = {
  setup: null, // What is the same for every text: the file's name, the table of parameters.
  text: "", // The only truth.
  view: null, // What the server made of `viewText`, which may be a moment behind.
  viewText: null,
  lateFindings: [], // Those that need the analysis, and so come after the view.
  strokes: [], // Painted, but not yet in the view.
  edits: 0, // Asked for, but not yet in the text.
  tab: "map",
  mode: null,
  linked: true, // Paint both modes at once, while they share their map.
  formsMode: null,
  formsTeam: null,
  cursor: null, // The cell under the pointer or the keyboard, as [x, y].
  spotlight: null, // The finding whose cells stand out.
  notice: null,
};

let draw;
let isDrawn = true;
let noticeTimer;

export const onChange = (listener) => (draw = listener);

export function changed(changes = {}) {
  Object.assign(state, changes);
  if (!isDrawn) return;
  isDrawn = false;
  queueMicrotask(() => {
    isDrawn = true;
    draw();
  });
}

export const currentMap = () => state.view.maps[state.mode];

const joined = remembered((view, late) => [...view.findings, ...late]);

export const allFindings = () => joined(state.view, state.lateFindings);

export const showsForms = () => ["rules", "systems", "story"].includes(state.tab);

export const paintedMode = () => (state.linked && state.view.shared ? null : state.mode);

export const cellName = ([x, y]) => `${state.setup.columns[x]}${y + 1}`;

export const indexOf = (map, [x, y]) => (x < map.width && y < map.height ? y * map.width + x : -1);

export const cellAt = (map, index) => [index % map.width, Math.floor(index / map.width)];

export function notify(text, isProblem = false) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => changed({ notice: null }), NOTICE_MS);
  changed({ notice: { text, isProblem } });
}

export function complain(error) {
  if (!(error instanceof Declined)) reportError(error);
  notify(refusal(error.reason ?? "failed", error.detail), true);
}
