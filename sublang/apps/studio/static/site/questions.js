// A file that was not opened, and for a map the question that would settle how to read it.

import { button } from "../controls.js";
import { h } from "../dom.js";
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

export const isQuestion = ({ choices, size, symbols }) =>
  choices?.length || size || symbols?.length;

export function refusalGroup({ id, name, problem, choices, size, symbols, answers, retry }) {
  const reply = (answer) => retry([...answers, answer]);
  return h(
    "div",
    { id: `refused-${id}`, class: "group refused" },
    h("b", {}, name),
    h("p", {}, problem),
    choices?.map(({ label, answer }) =>
      button({ class: "choice", onclick: () => reply(answer) }, label),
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
