// The addresses that name a published scenario by its id: #play=ID for Play, #open=ID for the studio.

import { Declined } from "../api.js";

/**
 * Mail and chat programs may escape the `=`, or add a full stop.
 * @param {"play" | "open"} verb
 * @returns {string | undefined}
 */
export const idTo = (verb) =>
  location.hash.toLowerCase().match(`^#${verb}(?:=|%(?:25)?3d)([a-z0-9-]+)`)?.[1];

/**
 * @param {string} id
 * @returns {Promise<import("../sublang.js").Scenario>}
 */
export async function publishedScenario(id) {
  const response = await fetch(`scenarios/${id}.json`, { cache: "no-cache" }).catch(() => null);
  if (response?.status === 404) throw new Declined("not-published", id);
  const scenario = response?.ok && (await response.json().catch(() => null));
  if (!scenario) throw new Declined("cannot-fetch");
  return scenario;
}
