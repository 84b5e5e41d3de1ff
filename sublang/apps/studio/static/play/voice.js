// Speaks the other boats' announcements aloud.

import { language } from "../words.js";
import { heardSentences } from "./log.js";
import { PERSON } from "./seats.js";
import { changed, state } from "./state.js";

/** @type {SpeechSynthesis | undefined} */
const speech = window.speechSynthesis;

// A browser finds its voices only after the page has loaded.
speech?.addEventListener("voiceschanged", () => changed());

/** Any other voice would send what it speaks to a server. */
export const localVoice = () =>
  speech
    ?.getVoices()
    .find(
      ({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language.split("_")[0],
    );

export const hush = () => speech?.cancel();

/** @param {string} sentence */
export function speak(sentence) {
  const voice = state.aids.speech && localVoice();
  if (voice)
    speech?.speak(
      Object.assign(new SpeechSynthesisUtterance(sentence), { voice, lang: voice.lang }),
    );
}

/**
 * Speaks what the computers and the sea have announced since the last call, but nothing of a game's past.
 * @param {import("./state.js").Game} game
 * @param {import("./types.js").Post} post
 */
export function announce(game, post) {
  const { heard } = post.view;
  for (const { team, text } of heardSentences(post, game.spoken ?? heard.length))
    if (!team || game.seating.seats[team] !== PERSON) speak(text);
  game.spoken = heard.length;
}
