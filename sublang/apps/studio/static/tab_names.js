// Each tab keeps its work under a random name, which it holds for as long as its page lives. A page
// on plain http has no locks, and so takes every other tab for closed.

const RELOAD_MS = 1000; // By then the page before a reload has let go of its name.

/**
 * @param {string} name
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
const hold = (name, signal) =>
  new Promise((resolve, reject) => {
    const forGood = () => new Promise(() => resolve(name));
    if (!isSecureContext) resolve(name);
    else navigator.locks.request(name, { signal }, forGood).catch(reject);
  });

/**
 * The name from before a reload, or else a new one: a tab that was duplicated finds its twin's.
 * @param {string | null | undefined} before
 */
export async function claimName(before) {
  const again = before && (await hold(before, AbortSignal.timeout(RELOAD_MS)).catch(() => null));
  return again || hold(crypto.getRandomValues(new Uint32Array(3)).join("-"));
}

export const namesInUse = async () =>
  ((await navigator.locks?.query())?.held ?? []).map(({ name }) => name);
