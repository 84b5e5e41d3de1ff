// A text whose encoding was guessed becomes UTF-8 only once the designer has read the guess.

import { say } from "./words.js";

/**
 * Whether the text may be written as UTF-8. Asks, unless no guessed letter is in it.
 * @param {string} lines some that have guessed letters
 */
export function agreesToUtf8(lines) {
  const question = say(
    "This file was not UTF-8, so its letters were guessed. Writing it as UTF-8 makes that guess final. Go on only if this reads right:",
  );
  return !lines || confirm(`${question}\n\n${lines}`);
}

/**
 * The answer of a request that writes a text. It stays declined unless the designer agrees.
 * @template Answer
 * @param {(recode: boolean) => Promise<Answer>} write
 * @returns {Promise<Answer>}
 */
export const askingToRecode = (write) =>
  write(false).catch((error) => {
    if (error.reason !== "guessed-letters") throw error;
    if (agreesToUtf8(error.detail)) return write(true);
    throw error;
  });
