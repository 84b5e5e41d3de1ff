// Requests to the Python handlers, wherever those run.

import { language } from "./words.js";

export class Declined extends Error {
  constructor(reason, detail = "") {
    super(reason);
    Object.assign(this, { reason, detail });
  }
}

/**
 * All that differs between the two studios; local.js and site/main.js each fill it in.
 *
 * - `send(name, fields, signal)` gives a handler's answer as a Response, or throws Declined.
 * - `setup()` gives the answer of `start`, and `openFile()` puts the first text on the page.
 * - `save()` saves it, and `isUnsaved()` tells whether it needs that.
 * - `status()`, if there is one, may give another word than "saved" for the bar.
 * - `banner()` and `buttons()` describe the host's own parts of the page.
 * - `onDraw()`, if there is one, is called after each change.
 */
export const host = {};

/** Aborting `signal` gives up on the answer, with an AbortError. */
export const post = (name, fields = {}, signal = undefined) =>
  host.send(name, { language, ...fields }, signal);

export const ask = async (name, fields, signal) => (await post(name, fields, signal)).json();

/** Runs `job` now or, if it is still running, once more afterwards: only the newest state counts. */
export function oneAtATime(job) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}
