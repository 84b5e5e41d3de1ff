// The source: a plain text area over a backdrop that has the colours and marks. The colours come
// from the server; a line that it has not seen yet stays plain for that moment.

import { byId, classes, h, patch, remembered } from "./dom.js";
import { redo, type, undo } from "./session.js";
import { fileKey, state } from "./state.js";

const LONGEST_COLOURED = 2000;
const MARGIN = 24; // Pixels beside a place that is brought into view.

const area = byId("source");
let touched = [0, -1]; // The first and last line that painting or a form has just changed.
let shownFile = null;

const lineHeight = remembered(() => parseFloat(getComputedStyle(area).lineHeight));

const linesOf = remembered((text) => text.split("\n"));

/** By a line's text, so that they stay with it while lines above are added. */
const coloursOf = remembered((text, view) => {
  const lines = text.split("\n");
  const byLine = [];
  for (const [line, ...stretch] of view.colours) (byLine[line - 1] ??= []).push(stretch);
  return new Map(byLine.flatMap((stretches, index) => [[lines[index], stretches]]));
});

function glyphKind(glyph) {
  if (/[\d\s,]/.test(glyph)) return "labels";
  return state.setup.glyph_kinds[glyph] ?? "marked";
}

function colouredLine(text, number, findings) {
  if (text.length > LONGEST_COLOURED) return text;
  const characters = [...text, " "]; // Columns count code points, and a finding may be at the end.
  const kinds = characters.map(() => "");
  for (const [column, end, kind] of coloursOf(state.viewText, state.view).get(text) ?? []) {
    for (let at = column - 1; at < end - 1; at += 1)
      kinds[at] = kind === "row" ? glyphKind(characters[at]) : kind;
  }
  for (const { place, severity } of findings) {
    const end = place[2] > number ? characters.length : Math.max(place[3], place[1] + 1);
    for (let at = place[1] - 1; at < Math.min(end - 1, kinds.length); at += 1)
      kinds[at] += ` ${severity}`;
  }
  const runs = [];
  characters.forEach((character, at) => {
    if (at && kinds[at] === kinds[at - 1]) runs.at(-1).text += character;
    else runs.push({ kind: kinds[at], text: character });
  });
  return runs.map((run) => h("span", { class: run.kind }, run.text));
}

/** Only the lines in sight, so that a long file costs no more than a short one. */
function drawBackdrop() {
  const height = lineHeight();
  const first = Math.max(0, Math.floor(area.scrollTop / height) - 1);
  const shown = linesOf(state.text).slice(first, first + Math.ceil(area.clientHeight / height) + 2);
  const findings =
    state.viewText === state.text ? state.view.findings.filter((each) => !each.file) : [];
  const line = (text, offset) => {
    const number = first + offset + 1;
    const own = findings.filter(({ place }) => place[0] === number);
    return h(
      "div",
      { class: classes(number >= touched[0] && number <= touched[1] && "touched") },
      h("b", { class: own[0]?.severity }, number),
      h("code", {}, h("div", {}, colouredLine(text, number, own))),
    );
  };
  const style = `--left: ${-area.scrollLeft}px; translate: 0 ${first * height - area.scrollTop}px`;
  patch(byId("backdrop"), h("div", { style }, shown.map(line)));
}

function reveal(first, last = first) {
  const height = lineHeight();
  const [top, bottom] = [(first - 1) * height, (last + 1) * height];
  if (top < area.scrollTop || bottom > area.scrollTop + area.clientHeight) {
    area.scrollTop = Math.min(top, (top + bottom - area.clientHeight) / 2);
  }
}

/** Measured, since tabs and other scripts are wider than the rest. */
function widthOf(text) {
  const ruler = byId("source-ruler");
  ruler.textContent = text;
  return ruler.offsetWidth;
}

/** From one offset to another, or to the end of its line. */
function revealSideways(start, end) {
  const { value, scrollLeft } = area;
  const lineStart = start && value.lastIndexOf("\n", start - 1) + 1;
  const [left, right] = [start, end].map((at) => widthOf(value.slice(lineStart, at).split("\n")[0]));
  const room = area.clientWidth - MARGIN;
  if (left < scrollLeft || right > scrollLeft + room)
    area.scrollLeft = Math.min(left - MARGIN, right - room + MARGIN);
}

/** Replaces only what differs, which keeps the caret and the scroll position. */
function adopt(text) {
  const old = area.value;
  const shorter = Math.min(old.length, text.length);
  let [start, tail] = [0, 0];
  while (start < shorter && old[start] === text[start]) start += 1;
  while (tail < shorter - start && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  const isTyping = document.activeElement === area;
  area.setRangeText(
    text.slice(start, text.length - tail),
    start,
    old.length - tail,
    isTyping ? "end" : "preserve",
  );
  const lineAt = (offset) => text.slice(0, offset).split("\n").length;
  const end = text.length - tail;
  if (!old) return;
  touched = [lineAt(start), lineAt(end > start && text[end - 1] === "\n" ? end - 1 : end)];
  reveal(...touched);
  if (touched[0] === touched[1]) revealSideways(start, end);
}

export function goTo([line, column, endLine, endColumn]) {
  const lines = linesOf(state.text);
  const offset = (number, at) =>
    lines.slice(0, number - 1).reduce((sum, text) => sum + text.length + 1, 0) +
    [...(lines[number - 1] ?? "")].slice(0, at - 1).join("").length;
  area.focus();
  area.setSelectionRange(offset(line, column), offset(endLine, endColumn));
  reveal(line);
  revealSideways(area.selectionStart, area.selectionEnd);
}

const redraw = remembered((text) => {
  if (area.value !== text) adopt(text);
  drawBackdrop();
});

export function drawEditor() {
  if (shownFile !== fileKey()) {
    [shownFile, touched] = [fileKey(), [0, -1]];
    area.value = state.text;
    area.scrollTo(0, 0);
  }
  redraw(state.text, state.view);
}

export function listenToEditor() {
  area.readOnly = false;
  area.oninput = () => {
    touched = [0, -1];
    type(area.value);
  };
  // The browser's own history knows nothing of painting, so its menu leads to the page's.
  area.onbeforeinput = (event) => {
    const travel = { historyUndo: undo, historyRedo: redo }[event.inputType];
    if (travel) event.preventDefault();
    travel?.();
  };
  area.onscroll = () => state.view && drawBackdrop();
  new ResizeObserver(area.onscroll).observe(area);
}
