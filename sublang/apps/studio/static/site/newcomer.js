// A first visit: an example in the page's language, and a sentence on what to do with it.

import { ask } from "../api.js";
import { inTurn } from "../session.js";
import { changed } from "../state.js";
import { language, say } from "../words.js";
import { current, isUntouchedExample } from "./desk.js";
import { openCopies } from "./opening.js";
import { keyOf, remove } from "./shelf.js";

let greeted = null; // The key of the file that the greeting stands above.

const isUntouched = () => current.isFirst && isUntouchedExample();

export const isGreeting = () => greeted === keyOf(current);

export function dismissGreeting() {
  greeted = null;
  changed();
}

export function greet() {
  if (isUntouched()) greeted = keyOf(current);
}

export async function openFirstExample() {
  const starter = await ask("starter", { title: say("My scenario") });
  const old = current;
  if (old.name && !isUntouched()) return; // The designer was quicker.
  openCopies([{ ...starter, isFirst: true }]);
  if (old.name && keyOf(old) !== keyOf(current)) remove(old);
  greet();
}

let followed = null;

/** Until it is changed, the example changes its language with the page. */
export function followLanguage() {
  if (followed && followed !== language && isUntouched()) inTurn(openFirstExample);
  followed = language;
}
