// Deleting a system, a marker, a track, an event, a deck, a team or a map. A dialog says first
// what else goes with it, or why it must stay.

import { ask, Declined } from "./api.js";
import { forgetRefusals } from "./attempts.js";
import { button, icon } from "./controls.js";
import { h, patch } from "./dom.js";
import { blockLabel, parameterLabel } from "./labels.js";
import { forAll } from "./reach.js";
import { refusal } from "./refusals.js";
import { edit, inTurn } from "./session.js";
import { state } from "./state.js";
import { say, titleOf } from "./words.js";

const dialog = document.body.appendChild(document.createElement("dialog"));
dialog.id = "deleting";
dialog.setAttribute("aria-labelledby", "deleting-heading");

/** `action` is the label of the button that goes ahead, and what it does. */
function show(heading, body, [label, act, look = "primary"] = []) {
  const onclick = () => {
    dialog.close();
    act();
  };
  patch(
    dialog,
    h("h1", { id: "deleting-heading" }, heading),
    body,
    h(
      "footer",
      {},
      button(
        { id: "deleting-cancel", onclick: () => dialog.close() },
        act ? say("Keep it") : say("Close"),
      ),
      act && button({ id: "deleting-confirm", class: look, onclick }, label),
    ),
  );
  dialog.showModal();
}

function explain(error, { block, name }, title) {
  const canSwitchOff = error.reason === "inherited" && state.setup.table[block].enabled;
  const switchOff = () => edit({ kind: "set", block, name, parameter: "enabled", words: ["no"] });
  show(
    say("“{title}” cannot be deleted", { title }),
    h("p", {}, refusal(error.reason, error.detail)),
    canSwitchOff ? [say("Switch it off instead"), switchOff] : [],
  );
}

function lossWords({ block, parameter, owner, is_reset }) {
  const within = owner || (block !== "scenario" && blockLabel(block));
  const setting = [within, parameterLabel(block, parameter)].filter(Boolean).join(" › ");
  return is_reset
    ? say("The setting “{setting}” is reset.", { setting })
    : say("It is taken out of the setting “{setting}”.", { setting });
}

async function propose(subject, title) {
  const { text } = state;
  try {
    const { consequences, losses } = await ask("deletion", { text, ...subject });
    // What was said holds only for this text, and another program may change the file meanwhile.
    const confirm = () =>
      state.text === text
        ? edit({ kind: "delete", ...subject }, () => forgetRefusals(subject))
        : inTurn(() => propose(subject, title));
    const items = [...consequences, ...losses.map(lossWords)].map((sentence) => h("li", {}, sentence));
    show(
      say("Delete “{title}”?", { title }),
      [
        items.length > 0 ? h("ul", {}, items) : h("p", {}, say("Nothing else goes with it.")),
        forAll(),
        h("p", { class: "legend" }, say("Undo brings everything back.")),
      ],
      [say("Delete"), confirm, "danger"],
    );
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    explain(error, subject, title);
  }
}

/** For the form of a system, a marker, a track, an event, a deck or a team. A map's `name` is its mode. */
export function deleteButton({ block, name, title }, called = titleOf(title, name)) {
  const onclick = () => inTurn(() => propose({ block, name }, called));
  return button(
    { id: `delete-${block}`, class: "delete", onclick },
    icon("bin"),
    h("span", {}, say("Delete “{title}”…", { title: called })),
  );
}
