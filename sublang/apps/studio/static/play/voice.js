// Speaks the other boats' announcements aloud.

import { language } from "../words.js";
import { heardSentence } from "./log.js";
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

/**
 * @param {import("./types.js").Post} post
 * @param {number} from How many announcements have been dealt with.
 */
export function announce(post, from) {
  const voice = state.aids.speech && localVoice();
  if (!voice) return;
  for (const heard of post.view.heard.slice(from)) {
    if (state.game?.seating.seats[heard.team] === PERSON) continue;
    const utterance = new SpeechSynthesisUtterance(heardSentence(post, heard));
    speech?.speak(Object.assign(utterance, { voice, lang: voice.lang }));
  }
}
