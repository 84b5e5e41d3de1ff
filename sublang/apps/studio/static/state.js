// What the page's parts share. Whoever changes it calls `changed`, which redraws before
// the browser's next event: a key must never meet a source that is behind.

import { Declined, host } from "./api.js";
import { remembered } from "./dom.js";
import { watched } from "./redrawing.js";
import { refusal } from "./refusals.js";

const [NOTICE_MS, NOTICE_MS_PER_LETTER] = [4000, 50];

export const state = {
  setup: null, // What is the same for every text: the file's name, the table of parameters.
  text: "", // The only truth.
  view: null, // What the server made of `viewText`, which may be a moment behind.
  viewText: null,
  lateFindings: [], // Those that need the analysis, and so come after the view.
  lateText: null, // The text that they are about.
  strokes: [], // Painted, but not yet in the view.
  edits: 0, // How many tasks are in the queue.
  pending: [], // The edits and strokes among them: asked for, but not yet in the text.
  overdue: 0, // How many requests have gone unanswered for too long.
  isServerLost: false,
  tab: "map",
  mode: null,
  linked: true, // Paint both modes at once, while they share their map.
  formsMode: null,
  formsTeam: null,
  formsEvent: null, // The one that is being composed.
  section: "boats", // Of the Rules tab.
  picks: 0, // How often another system, team, language or the like was chosen in the forms.
  cursor: null, // The cell under the pointer or the keyboard, as [x, y].
  spotlight: null, // The finding whose cells stand out.
  notice: null,
};

export const { changed, onChange } = watched(state);

/** Tells the file on the page from the others that this browser has shown. */
export const fileKey = () => host.fileKey?.() ?? state.setup.key;

export const currentMap = () => state.view.maps[state.mode];

const joined = remembered((view, late) => [...view.findings, ...late]);

export const allFindings = () => joined(state.view, state.lateFindings);

export const awaitsLateFindings = () =>
  state.view.has_late_findings && state.lateText !== state.viewText;

export const firstError = () => allFindings().find(({ severity }) => severity === "error");

export const showsForms = () => ["rules", "systems", "story"].includes(state.tab);

export const paintedMode = () => (state.linked && state.view.shared ? null : state.mode);

export const cellName = ([x, y]) => `${state.setup.columns[x]}${y + 1}`;

export const indexOf = (map, [x, y]) => (x < map.width && y < map.height ? y * map.width + x : -1);

/** One that `stays` is there until it is closed, withdrawn or replaced. */
export function notify(text, isProblem = false, { stays = false } = {}) {
  const notice = { text, isProblem, stays };
  if (!stays) setTimeout(() => withdraw(notice), NOTICE_MS + NOTICE_MS_PER_LETTER * text.length);
  changed({ notice });
  return notice;
}

export const withdraw = (notice) => state.notice === notice && changed({ notice: null });

/** What went wrong before says nothing of what is tried now. */
export const forgetProblem = () => state.notice?.isProblem && withdraw(state.notice);

export function complain(error) {
  if (!(error instanceof Declined)) reportError(error);
  notify(refusal(error.reason ?? "failed", error.detail), true);
}
