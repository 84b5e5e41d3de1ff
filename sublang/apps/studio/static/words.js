// The page's own words, in the chosen language. Babel finds the calls of `say` and `sayIn`, so
// their sentences must be literals.

import { preferences } from "./storage.js";

export let language = "en";

let catalogues = {};
let numbers;

/** The address's language counts most, then the one chosen last, and then the browser's. */
export function useCatalogues(byLanguage) {
  catalogues = byLanguage;
  const asked = new URLSearchParams(location.search).get("language");
  const wishes = [asked, preferences.get("language"), ...navigator.languages].filter(Boolean);
  const codes = wishes.flatMap((tag) => [tag.replace("-", "_"), tag.split(/[-_]/)[0].toLowerCase()]);
  speak(codes.find((code) => Object.hasOwn(catalogues, code) || code === "en") ?? "en");
}

export const languageCodes = () => [...new Set(["en", ...Object.keys(catalogues)])];

export function choose(code) {
  preferences.set("language", code);
  // The address would overrule the choice at a reload, and from a bookmark every later one.
  history.replaceState(history.state, "", location.pathname + location.hash);
  speak(code);
}

export function speak(code) {
  language = document.documentElement.lang = code;
  numbers = new Intl.NumberFormat(code, { maximumFractionDigits: 1 });
}

/** Undefined where the language has no translation. */
export function lookUp(context, sentence) {
  const entries = catalogues[language]?.[context] ?? {};
  return Object.hasOwn(entries, sentence) ? entries[sentence][0] : undefined;
}

const translated = (context, sentence, values = {}) =>
  (lookUp(context, sentence) ?? sentence).replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const say = (sentence, values) => translated("", sentence, values);

/** For English words that translate differently from one place to another. */
export const sayIn = translated;

/** A text that comes as an object by language: a designer's own, or one of the server's. */
export const titleOf = (title, otherwise) =>
  title[language] ?? title.en ?? Object.values(title)[0] ?? otherwise;

export const figure = (number) => numbers.format(number);
