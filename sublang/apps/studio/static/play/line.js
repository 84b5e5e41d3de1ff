// The line to the host. Tasks take turns on it, so that none sees another's half-done work.

import { language } from "../words.js";
import { changed, state } from "./state.js";

/** The host's reply of the kind `error`. */
export class Refused extends Error {}

class Lost extends Error {}

/** @type {import("./types.js").Host} */
export let host;

let queue = Promise.resolve();

/** @param {import("./types.js").Host} given */
export const useHost = (given) => (host = given);

/**
 * @param {string} kind
 * @param {object} [fields]
 */
export async function ask(kind, fields = {}) {
  const reply = await host.ask({ kind, language, ...fields }).catch((cause) => {
    throw new Lost("The host gave no reply.", { cause });
  });
  if (reply.kind === "error") throw new Refused(reply.message);
  return reply;
}

/** @param {() => Promise<unknown>} task */
export function inTurn(task) {
  changed({ tasks: state.tasks + 1 });
  queue = queue.then(async () => {
    try {
      await task();
    } catch (error) {
      if (error instanceof Lost) changed({ isLost: true });
      else if (error instanceof Refused) changed({ problem: error.message });
      else reportError(error);
    }
    changed({ tasks: state.tasks - 1 });
  });
  return queue;
}
