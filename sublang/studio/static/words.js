// The page's own words, in the chosen language. Babel finds the calls of `say` and `sayIn`, so
// their sentences must be literals.

export let language = "en";

let catalogues = {};
let numbers;

export function useCatalogues(byLanguage) {
  catalogues = byLanguage;
  const wishes = [new URLSearchParams(location.search).get("language"), ...navigator.languages];
  const offered = ["en", ...Object.keys(catalogues)];
  speak(wishes.map((tag) => tag?.slice(0, 2)).find((code) => offered.includes(code)) ?? "en");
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
