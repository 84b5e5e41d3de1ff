// The Map tab: brushes, stealth, size and the generator.

import { ask } from "./api.js";
import { adder, button, group, icon, oneOf, select } from "./controls.js";
import { byId, h } from "./dom.js";
import { edit } from "./session.js";
import { islandSwatch, markerSign, swatch, waves } from "./shapes.js";
import { changed, complain, currentMap, paintedMode, state } from "./state.js";
import { stealthGroup } from "./stealth.js";
import { t, titleOf } from "./words.js";

let chosen = "island";
const order = { preset: "medium", symmetry: "", isRunning: false };

export const brushes = () => [
  { key: "island", fields: { brush: "island" }, label: t("brush.island"), sign: islandSwatch() },
  { key: "water", fields: { brush: "water" }, label: t("brush.water"), sign: swatch(waves()) },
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
  return group(
    t("brush"),
    oneOf("brush", "tiles", t("brush"), options, chosenBrush().key, chooseBrush),
    adder("new-marker", t("brush.new"), add),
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
  const side = (id) =>
    h("input", {
      id,
      type: "number",
      min: 1,
      max: state.setup.columns.length,
      required: true,
      "aria-label": t(`size.${id}`),
      // Left alone while a resize is on its way, or a second one would start from the old size.
      ...(state.edits && byId(id) ? {} : { value: map[id] }),
      onchange: resize,
    });
  const sector = (id, axis) => {
    const sides = [...new Set([...map.sector_choices[axis], map.sector[axis]])];
    const options = sides.map((length) => [length, length]);
    return select({ id, "aria-label": t(`size.${id}`) }, options, map.sector[axis], resize);
  };
  const pair = (label, one, other) =>
    h("div", { class: "pair" }, h("span", {}, label), one, "×", other);
  return group(
    t("size"),
    pair(t("size.cells"), side("width"), side("height")),
    pair(t("size.sector"), sector("sector-width", 0), sector("sector-height", 1)),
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

function generateGroup(map) {
  const choice = (name, values) =>
    select(
      { id: name, "aria-label": t(`generate.${name}`) },
      values.map((value) => [value, t(`generate.${name}=${value}`)]),
      order[name],
      (value) => (order[name] = value),
    );
  return group(
    t("generate"),
    h(
      "div",
      { class: "two" },
      choice("preset", state.setup.presets),
      choice("symmetry", ["", ...state.setup.symmetries]),
    ),
    button(
      {
        id: "generate",
        class: "wide",
        "aria-disabled": order.isRunning,
        onclick: () => generate(map),
      },
      icon("dice"),
      t(order.isRunning ? "generate.working" : "generate.go"),
    ),
  );
}

export function mapTab() {
  const map = currentMap();
  return map ? [brushGroup(), stealthGroup(map), sizeGroup(map), generateGroup(map)] : [];
}
