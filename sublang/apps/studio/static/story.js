// The Story tab: what players read, and the languages that they can read it in.

import { attempt, keptText, refuse, refusalNote } from "./attempts.js";
import { adder, button, group, icon, oneOf, select } from "./controls.js";
import { byId, h } from "./dom.js";
import { formsOf, titleIn } from "./fields.js";
import { frame } from "./frames.js";
import { blockLabel, modeLabel, parameterLabel } from "./labels.js";
import { changed, state } from "./state.js";
import { chooseTextLanguage, languageName, textLanguage, textRow } from "./texts.js";
import { language, say } from "./words.js";

const OTHER = "other";
// Any other is typed as its code.
const OFFERED = `ar bg ca cs da de el en es et eu fa fi fr he hi hr hu id is it ja ko lt lv nb nl pl
  pt pt-BR ro ru sk sl sr sv th tr uk vi zh-Hans zh-Hant`.split(/\s+/);

let asksForCode = false;

const byName = (tags) =>
  tags
    .map((tag) => [tag, languageName(tag)])
    .sort(([, one], [, other]) => one.localeCompare(other, language));

export function storyTab() {
  const [top] = formsOf("scenario");
  if (!top) return [];
  const row = (name) =>
    textRow(
      { block: "scenario", name: "" },
      top.fields.find((field) => field.name === name),
    );
  const others = state.view.story.texts.filter(({ subject }) => subject.block !== "scenario");
  return [
    languages(),
    group(say("Story"), ["title", "briefing", "note"].map(row), authors()),
    others.length > 0 && group(say("Other texts"), others.map(otherText)),
    group(say("Main language"), mainLanguage()),
  ];
}

function languages() {
  const { main, lacking, required, count } = state.view.story;
  const tag = textLanguage();
  const gaps = { ...lacking, [tag]: lacking[tag] ?? count };
  const option = ([each, number]) => [each, languageName(each), number > 0 && h("b", {}, number)];
  const options = Object.entries(gaps).map(option);
  const remove = () =>
    attempt(
      "text-language",
      { kind: "remove-language", tag },
      { afterwards: () => chooseTextLanguage(main) },
    );
  const name = languageName(tag);
  return group(
    say("Language of the texts"),
    oneOf("text-language", "chips", say("Language of the texts"), options, tag, chooseTextLanguage),
    (options.length > 1 || gaps[tag] > 0) &&
      h(
        "p",
        { id: "untranslated", class: "key", role: "status" },
        gaps[tag]
          ? say("Texts still to translate: {number}", { number: gaps[tag] })
          : say("No text is missing in this language."),
      ),
    !Object.hasOwn(state.setup.languages, tag.split("-")[0]) &&
      h(
        "p",
        { class: "key" },
        say("You translate the game’s own systems and markers in their forms."),
      ),
    addLanguage(Object.keys(gaps)),
    tag !== main &&
      tag in lacking &&
      !required.includes(tag) &&
      button(
        { id: "remove-language", class: "delete", onclick: remove },
        icon("bin"),
        say("Remove: {name}", { name }),
      ),
    refusalNote("text-language"),
  );
}

/** A language is in the file as soon as one text is typed in it. */
function addLanguage(present) {
  const label = say("Add a language");
  const options = byName(OFFERED.filter((tag) => !present.includes(tag)));
  const pick = (tag) => {
    asksForCode = tag === OTHER;
    if (tag && !asksForCode) chooseTextLanguage(tag);
    changed();
  };
  const addCode = (code) => {
    try {
      if (!/^[a-z]{2,3}(-|$)/i.test(code)) throw new RangeError(code);
      pick(Intl.getCanonicalLocales(code)[0]);
    } catch {
      refuse("language-code", "not-a-language", code);
      queueMicrotask(() => (byId("language-code").value = code));
    }
  };
  return [
    select(
      { id: "add-language", class: "add-line", "aria-label": label },
      [["", label], ...options, [OTHER, say("Another one…")]],
      asksForCode ? OTHER : "",
      pick,
    ),
    asksForCode && [
      adder("language-code", say("Its code, such as de-CH"), addCode),
      refusalNote("language-code"),
    ],
  ];
}

function mainLanguage() {
  const { main, lacking } = state.view.story;
  const id = "main-language";
  const choose = (tag) =>
    attempt(id, { kind: id, tag }, { afterwards: () => chooseTextLanguage(tag) });
  const tags = new Set([...Object.keys(lacking), textLanguage(), ...OFFERED]);
  return [
    select({ id, "aria-label": say("Main language") }, byName([...tags]), main, choose),
    refusalNote(id),
    h(
      "p",
      { class: "key" },
      say(
        "Players get it where theirs is lacking. If you choose a language that has no text yet, the present texts count as written in it.",
      ),
    ),
  ];
}

function authors() {
  const id = "scenario-author";
  const onchange = ({ target: { value } }) => {
    const names = value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    const fields = { kind: "set", block: "scenario", name: "", parameter: "author" };
    attempt(id, { ...fields, words: names.length ? names : null }, { typed: { [id]: value } });
  };
  const names = state.view.story.authors;
  const value = keptText(id) ?? names.join("\n");
  return frame(
    { id, name: "author", own: names.length > 0 },
    true,
    parameterLabel("scenario", "author"),
    h("textarea", { id, rows: 2, dir: "auto", value, onchange }),
    refusalNote(id),
    h("p", {}, say("One name on each line.")),
  );
}

function otherText({ subject, field }, index, all) {
  const heading = ({ block, name, team, mode }) =>
    [blockLabel(block), name && titleIn(block, name), team && titleIn("team", team), modeLabel(mode)]
      .filter(Boolean)
      .join(" · ");
  const isFirst = !index || heading(all[index - 1].subject) !== heading(subject);
  return [isFirst && h("h3", {}, heading(subject)), textRow(subject, field, { isBare: true })];
}
