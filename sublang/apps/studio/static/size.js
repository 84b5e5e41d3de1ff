// The size of the map and of its sectors. The sizes that are passed on the way cost nothing.

import { button, group, select, steadyText } from "./controls.js";
import { deleteButton } from "./deleting.js";
import { byId, h } from "./dom.js";
import { modeLabel } from "./labels.js";
import { edit } from "./session.js";
import { currentMap, fileKey, paintedMode, state } from "./state.js";
import { say } from "./words.js";

const SIDES = ["width", "height"];

// By painted mode: a text `before` some resizes in a row, and `after` them. While the text is the
// latter, the next resize starts from the former, and so brings back what was cut off.
const runs = {};
const wishes = new Map(); // The sectors that were asked for, by the map that came of it.

const shapeOf = (map, mode) => String([fileKey(), mode, map.width, map.height, map.sector]);

const wishFor = (map) => wishes.get(shapeOf(map, state.mode)) ?? map.sector_wish;

function resize(sector) {
  const fields = SIDES.map(byId);
  if (!fields.every((field) => field.reportValidity())) return;
  const [mode, shown] = [paintedMode(), state.mode];
  const run = (runs[mode] ??= {});
  const size = fields.map((field) => Number(field.value));
  edit({ kind: "resize", mode, size, sector, run }, (before) => {
    if (before !== run.after) run.before = before;
    run.after = state.text;
    wishes.set(shapeOf(state.view.maps[shown], shown), sector);
  });
}

/** Removes every island, as for tracing a picture. Markers stay. */
export function clearButton(id) {
  const { width, height, islands, paintable } = currentMap();
  const onclick = () => edit({ kind: "islands", mode: paintedMode(), size: [width, height], cells: [] });
  return button({ id, disabled: !paintable || !islands.length, onclick }, say("Clear the islands"));
}

export function sizeGroup(map) {
  const wish = wishFor(map);
  const side = (id, label) =>
    h("input", {
      id,
      type: "number",
      min: 1,
      max: state.setup.columns.length,
      required: true,
      "aria-label": label,
      // Left alone while a resize is on its way, or a second one would start from the old size.
      ...(state.edits && byId(id) ? {} : { value: map[id] }),
      onchange: () => resize(wish),
    });
  const sector = (axis, label) => {
    const lengths = [...new Set([...map.sector_choices[axis], map.sector[axis]])];
    return select(
      { id: `sector-${SIDES[axis]}`, "aria-label": label },
      lengths.map((length) => [length, length]),
      map.sector[axis],
      (length) => resize(wish.with(axis, Number(length))),
    );
  };
  const pair = (label, one, other) =>
    h("div", { class: "pair" }, h("span", {}, label), one, "×", other);
  const notes = [
    say("The map grows and shrinks in the east and south."),
    say("Sectors of {size} do not fit this size.", { size: wish.join("×") }),
  ];
  const isDisplaced = wishes.has(shapeOf(map, state.mode)) && String(wish) !== String(map.sector);
  return group(
    say("Size"),
    pair(say("Map"), side("width", say("Columns")), side("height", say("Rows"))),
    pair(say("Sector"), sector(0, say("Columns of a sector")), sector(1, say("Rows of a sector"))),
    steadyText({ id: "size-note", class: isDisplaced && "locked" }, notes, Number(isDisplaced)),
    Object.keys(state.view.maps).length > 1 &&
      deleteButton(
        { block: "map", name: state.mode },
        say("Map: {mode}", { mode: modeLabel(state.mode) }),
      ),
  );
}
