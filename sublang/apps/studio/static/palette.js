// The Map tab, with its brushes and the generator.

import { ask } from "./api.js";
import { creator } from "./attempts.js";
import { button, group, icon, oneOf, select } from "./controls.js";
import { deleteButton } from "./deleting.js";
import { byId, h } from "./dom.js";
import { edit, inTurn } from "./session.js";
import { islandSwatch, markerSign, swatch, waves } from "./shapes.js";
import { clearButton, sizeGroup } from "./size.js";
import { changed, complain, currentMap, fileKey, paintedMode, state } from "./state.js";
import { stealthGroup } from "./stealth.js";
import { tracingGroup } from "./tracing.js";
import { say, titleOf } from "./words.js";

let chosen = "island";
const order = { preset: "medium", symmetry: "", work: null };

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
  const takeUp = () => {
    chooseBrush(brushes().at(-1).key);
    // Or the first click with the new brush would only leave the field.
    if (document.activeElement.id === "new-marker") byId("chart").focus({ preventScroll: true });
  };
  const [{ marker }, { label }] = [brush(), chosenBrush()];
  return group(
    say("Brush"),
    oneOf("brush", "tiles", say("Brush"), options, chosenBrush().key, chooseBrush),
    marker && deleteButton({ block: "marker", name: marker }, label),
    creator("new-marker", say("Name a new marker"), (title) => ({ kind: "create", title }), takeUp),
  );
}

async function generate({ width, height }) {
  if (order.work) return;
  const [size, mode, seed] = [[width, height], paintedMode(), Math.floor(Math.random() * 2 ** 31)];
  const { signal } = (order.work = new AbortController());
  const [file, { preset, symmetry }] = [fileKey(), order];
  changed();
  try {
    // What is painted after the text `since` is newer than these islands, and stays.
    const [since, { cells }] = await Promise.all([
      new Promise((resolve) => inTurn(() => resolve(state.text))),
      ask("generate", { size, seed, preset, symmetry: symmetry || null }, signal),
    ]);
    if (!signal.aborted && file === fileKey()) edit({ kind: "islands", mode, size, cells, since });
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
  if (!signal.aborted) order.work = null;
  changed();
}

function stop() {
  order.work?.abort();
  order.work = null;
  byId("generate").focus();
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
    h(
      "div",
      { id: "generating" },
      button(
        { id: "generate", "aria-disabled": Boolean(order.work), onclick: () => generate(map) },
        icon("dice"),
        order.work ? say("Generating…") : say("Generate islands"),
      ),
      order.work && [
        button({ id: "stop-generating", onclick: stop }, say("Stop")),
        h("progress", { "aria-label": say("Generating…") }),
      ],
    ),
    clearButton("clear-islands"),
  );
}

export function mapTab() {
  const map = currentMap();
  if (!map) return [];
  return [brushGroup(), stealthGroup(map), sizeGroup(map), generateGroup(map), tracingGroup()];
}
