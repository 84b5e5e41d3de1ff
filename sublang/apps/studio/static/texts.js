// The fields for what players read: titles, briefings and notes, in one language at a time.

import { attempt, keptText, refusalNote } from "./attempts.js";
import { button, iconButton } from "./controls.js";
import { classes, h, once } from "./dom.js";
import { frame, origin } from "./frames.js";
import { parameterLabel } from "./labels.js";
import { forAll } from "./reach.js";
import { changed, fileKey, state } from "./state.js";
import { language, say, titleOf } from "./words.js";

let chosen = null;

/** A choice holds for one file and one language of the page. */
const occasion = () => `${fileKey()} ${language}`;

export const textLanguage = () =>
  chosen?.occasion === occasion() ? chosen.tag : state.view.story.usual;

export function chooseTextLanguage(tag) {
  chosen = tag && { tag, occasion: occasion() };
  changed({ picks: state.picks + 1 });
}

export function languageName(tag) {
  try {
    const name = new Intl.DisplayNames(language, { type: "language" }).of(tag);
    return name === tag ? tag : name[0].toUpperCase() + name.slice(1);
  } catch {
    return tag; // A file may use tags that no standard knows.
  }
}

/** What a translator starts from. */
const original = (entry) => entry[state.view.story.main] ?? Object.values(entry)[0];

/** `subject` has the block's keyword, name, team and mode. One that `isBare` is only translated. */
export function textRow(subject, field, { isBare = false, help: ownHelp } = {}) {
  const { name, entries, inherited } = field;
  const { block, team, mode } = subject;
  const id = [team, mode, block, subject.name, name].filter(Boolean).join("-");
  const [tag, isNotes] = [textLanguage(), name === "note"];
  const label = parameterLabel(block, name);
  const send = (place, fields, typed) =>
    attempt(
      place,
      { kind: "text", block, name: subject.name, team, mode, parameter: name, ...fields },
      { typed },
    );
  const box = (entry, index) => {
    const own = index ? `${id}-${index + 1}` : id;
    const place = `${own}-${tag}`;
    const words = entry?.[tag];
    const isLacking = entry && words === undefined;
    const isBlank = isNotes && !entry;
    const number = say("Note {number}", { number: index + 1 });
    return h(
      "div",
      { id: `${own}-text`, class: classes("wording", isLacking && "lacking") },
      h(name === "title" ? "input" : "textarea", {
        id: own,
        lang: tag,
        dir: "auto",
        rows: name === "briefing" ? 5 : isBlank ? 1 : 3,
        autocomplete: "off",
        "aria-label": isNotes ? (isBlank ? say("Add a note") : number) : null,
        placeholder: isLacking ? say("Not translated yet") : isBlank && say("Add a note"),
        value: keptText(place) ?? words ?? "",
        onchange: ({ target: { value } }) =>
          send(place, { index, shown: entry, tag, words: value }, { [place]: value }),
      }),
      isNotes &&
        entry &&
        iconButton("bin", say("Delete note {number} in every language", { number: index + 1 }), {
          id: `${own}-delete`,
          onclick: once(() => send(place, { index, shown: entry })),
        }),
      entry && original(entry) !== words && h("q", { dir: "auto" }, original(entry)),
      refusalNote(place),
    );
  };
  const outdated = () => {
    const wordsOf = (note) => note[tag] ?? original(note);
    const keep = () => send(id, { keep: true });
    return h(
      "div",
      { id: `${id}-outdated`, class: "outdated" },
      h("p", {}, say("Left out while a value differs that it may describe:")),
      inherited.map((note) => h("q", { dir: "auto" }, wordsOf(note))),
      button({ id: `${id}-keep`, onclick: once(keep) }, say("Keep it")),
    );
  };
  const reset = () => send(id, {});
  const back =
    name === "title" && inherited.length > 0 && (inherited[0][tag] ?? titleOf(inherited[0]));
  const isMultilingual = tag !== language || Object.keys(state.view.story.lacking).length > 1;
  const showsLanguage = isMultilingual || tag !== state.view.story.main;
  const hasOrigin = inherited.length > 0 && (field.own || entries.length > 0);
  const help = ownHelp ?? titleOf(state.setup.table[block]?.[name].help ?? {});
  return frame(
    { ...field, id },
    true,
    [label, showsLanguage && h("small", {}, languageName(tag))],
    ((isNotes && !isBare) || !entries.length ? [...entries, null] : entries).map(box),
    block !== "victory" && forAll(),
    isNotes && !field.own && !entries.length && inherited.length > 0 && outdated(),
    refusalNote(id),
    !isBare && h("p", {}, help && `${help} `, hasOrigin && origin({ ...field, id }, back, reset)),
  );
}
