// Takes the work of a page whose studio has stopped to the page of a new one, on another port.
// The two pages talk directly, so that the work is in no storage and no address.

import { adder } from "./controls.js";
import { byId } from "./dom.js";
import { notify } from "./state.js";
import { say } from "./words.js";

const MARK = "#handover";
const ADDRESS = /^(http:\/\/(?:127\.0\.0\.1|localhost)(?::\d+)?)(\/[\w-]+\/)/;
const PATIENCE_MS = 5000;

/**
 * A box for the new studio's address.
 * @param {() => object | null} draft
 */
export function handoverBox(draft) {
  /** @param {string} address */
  const handOver = (address) => {
    const [, origin, path] = ADDRESS.exec(address) ?? [];
    if (!origin) return notify(say("Paste the whole address that “sublang studio” printed."), true);
    const next = open(origin + path + MARK);
    addEventListener("message", ({ source }) => {
      if (source === next) next?.postMessage({ path, draft: draft() }, origin);
    });
    return byId("new-address")?.blur();
  };
  return adder("new-address", say("The new address"), handOver);
}

/**
 * The draft of the page that opened this one, if it did so to hand that over.
 * @returns {Promise<object | null>}
 */
export async function handedOver() {
  if (location.hash !== MARK || !window.opener) return null;
  history.replaceState(null, "", location.pathname);
  return new Promise((resolve) => {
    // The path has the token, so no page that was not given this address can send a draft.
    addEventListener("message", ({ data }) => data?.path === location.pathname && resolve(data.draft));
    window.opener.postMessage("ready", "*");
    setTimeout(resolve, PATIENCE_MS, null);
  });
}
