// The small parts that several stations and screens use.

import { icon, select, toggle } from "../controls.js";
import { classes, h } from "../dom.js";
import { range } from "../sea.js";
import { say } from "../words.js";
import { PACES } from "./seats.js";
import { state } from "./state.js";
import { setAids } from "./table.js";

const MOST_BOXES = 12;

/** @type {Record<string, string>} */
const ARROW_ICONS = { north: "up", east: "forward", south: "down", west: "back" };

/** @param {string} direction */
export const arrow = (direction) => icon(ARROW_ICONS[direction]);

/** @param {string | number | false} key */
export const keyCap = (key) => key && h("kbd", { "aria-hidden": true }, key);

/** @type {(texts: (string | null)[], look?: string) => unknown} */
export const paragraphs = (texts, look) =>
  texts.map((text) => text && h("p", { class: look }, text));

/** @param {import("./types.js").Row[]} entries */
export const rows = (entries) =>
  entries.length > 0 &&
  h(
    "dl",
    { class: "rows" },
    entries.map(({ label, text }) => [h("dt", {}, label), h("dd", {}, text)]),
  );

/**
 * A row of boxes of which some are marked, or a bar with figures where they would be too many.
 * @param {number} marked
 * @param {number} count
 * @param {string} [look]
 */
export function boxes(marked, count, look) {
  const figures = `${marked}/${count}`;
  return h(
    "span",
    { class: classes("boxes", look), role: "img", "aria-label": figures },
    count > MOST_BOXES
      ? [h("progress", { max: count, value: marked }), figures]
      : range(count).map((box) => h("i", { class: classes(box < marked && "marked") })),
  );
}

/** @type {(aid: "charge" | "break" | "belief" | "speech", label: string) => object} */
export const aidSwitch = (aid, label) =>
  toggle(`aid-${aid}`, label, state.aids[aid], (/** @type {boolean} */ isOn) =>
    setAids({ [aid]: isOn }),
  );

/** @param {import("./types.js").Seating} seating */
export const paceChoice = ({ mode }) =>
  mode.teams.length > 1 &&
  select(
    { id: "pace", "aria-label": say("The computers’ pace") },
    PACES.map((seconds) => [seconds, say("Computers move every {seconds} s", { seconds })]),
    state.aids.pace,
    (/** @type {string} */ seconds) => setAids({ pace: Number(seconds) }),
  );
