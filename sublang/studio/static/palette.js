// The Map tab: brushes, stealth, size and the generator.

import { ask } from "./api.js";
import { adder, button, group, icon, oneOf, select } from "./controls.js";
import { deleteButton } from "./deleting.js";
import { byId, h } from "./dom.js";
import { modeLabel } from "./labels.js";
import { edit } from "./session.js";
import { islandSwatch, markerSign, swatch, waves } from "./shapes.js";
import { changed, complain, currentMap, paintedMode, state } from "./state.js";
import { stealthGroup } from "./stealth.js";
import { say, titleOf } from "./words.js";

let chosen = "island";
const order = { preset: "medium", symmetry: "", isRunning: false };

export const brushes = () => [
  { key: "island", fields: { brush: "island" }, label: say("Island"), sign: islandSwatch() },
  { key: "water", fields: { brush: "water" }, label: say("Water"), sign: swatch(waves()) },
  ...(currentMap()?.markers ?? []).map((marker, rank) => ({
    key: `mark ${marker.id}`,
    fields: { brush: "mark", marker: marker.id },
    label: titleOf(marker.title, marker.id),
    sign: swatch(markerSign(marker, rank)),
  })),
];

const chosenBrush = () => brushes().find(({ key }) => key === chosen) ?? brushes()[0];

export const brush = () => chosenBrush().fields;

export function chooseBrush(key) {
  chosen = key;
  changed();
}

function brushGroup() {
  const options = brushes().map(({ key, sign, label }) => [key, sign, h("span", {}, label)]);
  const add = (title) => edit({ kind: "create", title }, () => chooseBrush(brushes().at(-1).key));
  const [{ marker }, { label }] = [brush(), chosenBrush()];
  return group(
    say("Brush"),
    oneOf("brush", "tiles", say("Brush"), options, chosenBrush().key, chooseBrush),
    marker && deleteButton({ block: "marker", name: marker }, label),
    adder("new-marker", say("Name a new marker"), add),
  );
}

function sizeGroup(map) {
  const resize = () => {
    const fields = ["width", "height", "sector-width", "sector-height"].map(byId);
    if (!fields.every((field) => field.reportValidity())) return;
    const numbers = fields.map((field) => Number(field.value));
    edit({
      kind: "resize",
      mode: paintedMode(),
      size: numbers.slice(0, 2),
      sector: numbers.slice(2),
    });
  };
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
      onchange: resize,
    });
  const sector = (id, axis, label) => {
    const sides = [...new Set([...map.sector_choices[axis], map.sector[axis]])];
    const options = sides.map((length) => [length, length]);
    return select({ id, "aria-label": label }, options, map.sector[axis], resize);
  };
  const pair = (label, one, other) =>
    h("div", { class: "pair" }, h("span", {}, label), one, "×", other);
  return group(
    say("Size"),
    pair(say("Map"), side("width", say("Columns")), side("height", say("Rows"))),
    pair(
      say("Sector"),
      sector("sector-width", 0, say("Columns of a sector")),
      sector("sector-height", 1, say("Rows of a sector")),
    ),
    Object.keys(state.view.maps).length > 1 &&
      deleteButton(
        { block: "map", name: state.mode },
        say("Map: {mode}", { mode: modeLabel(state.mode) }),
      ),
  );
}

async function generate({ width, height }) {
  if (order.isRunning) return;
  const [size, mode, seed] = [[width, height], paintedMode(), Math.floor(Math.random() * 2 ** 31)];
  order.isRunning = true;
  changed();
  try {
    const { cells } = await ask("generate", {
      size,
      seed,
      preset: order.preset,
      symmetry: order.symmetry || null,
    });
    edit({ kind: "islands", mode, size, cells });
  } catch (error) {
    complain(error);
  }
  order.isRunning = false;
  changed();
}

const presets = () => ({
  easy: say("Easy hunt"),
  medium: say("Medium hunt"),
  hard: say("Hard hunt"),
});

const symmetries = () => ({
  "": say("No symmetry"),
  mirror: say("Mirrored"),
  rotate: say("Rotated"),
});

function generateGroup(map) {
  const choice = (name, label, values, labels) =>
    select(
      { id: name, "aria-label": label },
      values.map((value) => [value, labels[value]]),
      order[name],
      (value) => (order[name] = value),
    );
  return group(
    say("Start from a generated map"),
    h(
      "div",
      { class: "two" },
      choice("preset", say("How hard the hunt is"), state.setup.presets, presets()),
      choice("symmetry", say("Symmetry"), ["", ...state.setup.symmetries], symmetries()),
    ),
    button(
      {
        id: "generate",
        class: "wide",
        "aria-disabled": order.isRunning,
        onclick: () => generate(map),
      },
      icon("dice"),
      order.isRunning ? say("Generating…") : say("Generate islands"),
    ),
  );
}

export function mapTab() {
  const map = currentMap();
  return map ? [brushGroup(), stealthGroup(map), sizeGroup(map), generateGroup(map)] : [];
}
