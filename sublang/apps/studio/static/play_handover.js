// Hands a compiled scenario to a Play page in a new tab. The two pages talk directly, so that the
// scenario is in no address, and of any size.

import { Declined } from "./api.js";

export const FROM_STUDIO = "#studio";
const WANTED = "scenario wanted";
const PATIENCE_MS = 5000;

/**
 * Opens the tab at once, since a browser allows that only just after a click.
 * @param {string} address
 * @param {() => Promise<object>} compile may throw Declined, which the new tab then tells
 */
export function openPlayTab(address, compile) {
  const tab = open(address);
  if (!tab) throw new Declined("no-new-tab");
  const answer = compile().then(
    (scenario) => ({ scenario }),
    ({ reason = "failed", detail }) => ({ reason, detail }),
  );
  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== tab || origin !== location.origin || data !== WANTED) return;
    tab.postMessage({ isComing: true }, origin);
    tab.postMessage(await answer, origin);
  });
}

/** @returns {Promise<any>} the scenario of the page that opened this one */
export const handedScenario = () =>
  new Promise((resolve, reject) => {
    const giveUp = () => reject(new Declined("no-studio"));
    if (!window.opener) return giveUp();
    const timer = setTimeout(giveUp, PATIENCE_MS);
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== window.opener || origin !== location.origin) return;
      clearTimeout(timer);
      if (data.scenario) resolve(data.scenario);
      else if (data.reason) reject(new Declined(data.reason, data.detail));
    });
    window.opener.postMessage(WANTED, location.origin);
  });
