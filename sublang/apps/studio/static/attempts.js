// A form's edits. One that is refused leaves what was typed in its field, and the reason beside it.

import { Declined } from "./api.js";
import { adder, button } from "./controls.js";
import { byId, h } from "./dom.js";
import { withLabels } from "./labels.js";
import { forAll } from "./reach.js";
import { refusal } from "./refusals.js";
import { edit } from "./session.js";
import { changed, fileKey, state } from "./state.js";
import { say } from "./words.js";

const WORTH_ANOTHER_TRY = ["no-server", "mend-first", "out-of-date", "failed", "broke"];

/** The refusals that are questions: the field that says yes, and the label of its button. */
const questions = () => ({
  "breaks-example": ["drop_examples", say("Change it, and delete these examples")],
  "drops-settings": ["drop_settings", say("Change it anyway")],
  "breaks-others": ["break_others", say("Change it anyway")],
});

const refused = new Map();

// The same control serves every file, mode and team.
const keyOf = (id) => [fileKey(), state.formsMode, state.formsTeam, id].join("\n");

/** A refused click is old news once the text changes; typed words stay until they are dealt with. */
function refusalAt(id) {
  const found = refused.get(keyOf(id));
  return found?.typed !== undefined || found?.text === state.text ? found : undefined;
}

function keep(key, entry) {
  if (entry) refused.set(key, { ...entry, text: state.text });
  else refused.delete(key);
  changed();
}

/** For what the page itself can tell is wrong. */
export const refuse = (id, reason, detail, typed) => keep(keyOf(id), { reason, detail, typed });

/** `typed` is by the id of each text box. */
export function attempt(id, fields, { typed, afterwards, onRefusal } = {}) {
  const key = keyOf(id);
  const again = (more) => attempt(id, { ...fields, ...more }, { typed, afterwards, onRefusal });
  edit(
    fields,
    (before) => {
      keep(key, null);
      afterwards?.(before);
    },
    (error) => {
      if (!(error instanceof Declined)) reportError(error);
      keep(key, { reason: error.reason ?? "failed", detail: error.detail, typed, again });
      onRefusal?.();
    },
  );
}

export const keptText = (id, box = id) => refusalAt(id)?.typed?.[box];

export const hasKeptText = () =>
  [...refused].some(([key, { typed }]) => typed && key.startsWith(`${fileKey()}\n`));

/** For a thing that is deleted: its fields are gone, so nobody could discard what they kept. */
export function forgetRefusals({ block, name }) {
  const isIts = (key) =>
    key.includes(`\n${block}-${name}-`) || (block === "team" && key.includes(`\n${name}\n`));
  [...refused.keys()].filter(isIts).forEach((key) => keep(key, null));
}

export function refusalNote(id) {
  const found = refusalAt(id);
  if (!found) return null;
  const { reason, detail, typed, again } = found;
  const [consent, goAhead] = questions()[reason] ?? [];
  const action = (name, label, onclick) => button({ id: `${id}-${name}`, onclick }, label);
  return h(
    "div",
    { id: `${id}-refusal`, class: "refusal", role: "alert" },
    h("p", {}, refusal(reason, reason === "drops-settings" ? withLabels(detail) : detail)),
    consent && action("anyway", goAhead, () => again({ [consent]: true })),
    WORTH_ANOTHER_TRY.includes(reason) && action("again", say("Try again"), () => again()),
    typed && action("discard", say("Discard what I typed"), () => keep(keyOf(id), null)),
  );
}

/** An adder that makes something by an edit; `fields` gets the title. */
export function creator(id, label, fields, afterwards) {
  const add = (title) =>
    attempt(id, fields(title), {
      afterwards: (before) => {
        if (byId(id)?.value === title) byId(id).value = "";
        afterwards?.(before);
      },
      onRefusal: () => byId(id) && (byId(id).value ||= title),
    });
  return [adder(id, label, add), forAll(), refusalNote(id)];
}
