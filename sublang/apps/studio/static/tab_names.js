// Each tab keeps its work under a random name, which it holds for as long as its page lives: by a
// lock, or on plain http, which has no locks, by answering when another tab calls the roll.

const RELOAD_MS = 1000; // By then the page before a reload has let go of its name.
const ANSWER_MS = 400;
const [CHANNEL, ROLL_CALL] = ["sublang tabs", "roll call"];

const locks = {
  /** @type {(name: string, signal?: AbortSignal) => Promise<string>} */
  hold: (name, signal) =>
    new Promise((resolve, reject) => {
      const forGood = () => new Promise(() => resolve(name));
      navigator.locks.request(name, { signal }, forGood).catch(reject);
    }),
  /** @param {string} name */
  holdAgain: (name) => locks.hold(name, AbortSignal.timeout(RELOAD_MS)).catch(() => null),
  names: async () => ((await navigator.locks.query()).held ?? []).map(({ name }) => name),
};

const roll = {
  /** @param {string} name */
  async hold(name) {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = ({ data }) => data === ROLL_CALL && channel.postMessage(name);
    return name;
  },
  /** @type {(name: string) => Promise<string | null>} */
  holdAgain: async (name) => ((await roll.names()).includes(name) ? null : roll.hold(name)),
  async names() {
    const channel = new BroadcastChannel(CHANNEL);
    /** @type {string[]} */
    const names = [];
    channel.onmessage = ({ data }) => names.push(data);
    channel.postMessage(ROLL_CALL);
    await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
    channel.close();
    return names;
  },
};

/** Whether a name that is not in use is surely a closed tab's. One that sleeps misses a roll call. */
export const knowsEveryTab = isSecureContext;

const register = knowsEveryTab ? locks : roll;

/**
 * The name from before a reload, or else a new one: a tab that was duplicated finds its twin's.
 * @param {string | null | undefined} before
 */
export async function claimName(before) {
  const again = before && (await register.holdAgain(before));
  return again || register.hold(crypto.getRandomValues(new Uint32Array(3)).join("-"));
}

export const namesInUse = register.names;
