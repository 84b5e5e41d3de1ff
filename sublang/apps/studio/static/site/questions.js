// A file that was not opened, and for a map the question that would settle how to read it.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { islands } from "../shapes.js";
import { state } from "../state.js";
import { say } from "../words.js";

/** `read` makes the answer from the values of its fields, in order. */
function form(fields, read, reply) {
  const onsubmit = (event) => {
    event.preventDefault();
    reply(read([...new FormData(event.target).values()]));
  };
  return h(
    "form",
    { onsubmit },
    fields,
    button({ type: "submit", class: "primary" }, say("Import")),
  );
}

function sizeForm(size, reply) {
  const limits = { type: "number", required: true, min: 1, max: state.setup.columns.length };
  const side = (label, axis) => {
    const onchange = ({ target }) => (size[axis] = target.value); // Or a redraw would undo it.
    return h(
      "label",
      {},
      label,
      h("input", { ...limits, name: "side", value: size[axis], onchange }),
    );
  };
  const fields = [say("Columns"), say("Rows")].map(side);
  return form(fields, (sides) => ({ size: sides.map(Number) }), reply);
}

function symbolsForm(symbols, reply) {
  const field = ({ label, meaning, meanings }) => {
    const option = ([value, words]) => h("option", { value, selected: value === meaning }, words);
    return h("label", {}, label, h("select", { name: "meaning" }, meanings.map(option)));
  };
  const read = (chosen) => ({ meanings: symbols.map(({ symbol }, at) => [symbol, chosen[at]]) });
  return form(symbols.map(field), read, reply);
}

/** `chart` is the map that this choice would give. */
function choice({ label, answer, chart }, reply) {
  const viewBox = chart && `0 0 ${chart.width} ${chart.height}`;
  return button(
    { class: "choice", onclick: () => reply(answer) },
    chart &&
      h(
        "svg",
        { viewBox, "aria-hidden": true },
        h("rect", { width: chart.width, height: chart.height }),
        islands(chart, chart.islands),
      ),
    label,
  );
}

export const isQuestion = ({ choices, size, symbols }) =>
  choices?.length || size || symbols?.length;

export function refusalGroup({ id, name, problem, choices, size, symbols, answers, retry }) {
  const reply = (answer) => retry([...answers, answer]);
  return h(
    "div",
    { id: `refused-${id}`, class: "group refused" },
    h("b", {}, name),
    h("p", {}, problem),
    choices?.length > 0 &&
      h(
        "div",
        { class: "choices" },
        choices.map((each) => choice(each, reply)),
      ),
    size && sizeForm(size, reply),
    symbols?.length > 0 && symbolsForm(symbols, reply),
    answers?.length > 0 &&
      button(
        { class: "back", onclick: () => retry(answers.slice(0, -1)) },
        say("Change my last answer"),
      ),
  );
}
