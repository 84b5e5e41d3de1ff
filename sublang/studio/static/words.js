// The page's own words, in the chosen language.

export const LANGUAGES = { en: "English", fr: "Français", de: "Deutsch" };
export let language = "en";

const tables = {};
let numbers;

export async function loadWords() {
  const load = async (code) => (tables[code] = await (await fetch(`words/${code}.json`)).json());
  await Promise.all(Object.keys(LANGUAGES).map(load));
  const wishes = [new URLSearchParams(location.search).get("language"), ...navigator.languages];
  speak(wishes.map((tag) => tag?.slice(0, 2)).find((code) => code in LANGUAGES) ?? "en");
}

export function speak(code) {
  language = document.documentElement.lang = code;
  numbers = new Intl.NumberFormat(code, { maximumFractionDigits: 1 });
}

/** Undefined where the language has no words for `key`. */
export const lookUp = (key) =>
  Object.hasOwn(tables[language], key) ? tables[language][key] : undefined;

export const t = (key, values = {}) =>
  (lookUp(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** A designer's own text, which is an object by language. */
export const titleOf = (title, otherwise) =>
  title[language] ?? title.en ?? Object.values(title)[0] ?? otherwise;

export const figure = (number) => numbers.format(number);
