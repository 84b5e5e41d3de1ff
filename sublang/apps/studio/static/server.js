// Requests to the server on this computer.

import { Declined } from "./api.js";

/**
 * The answer, or throws Declined. The page's own address holds the token, so a relative one does too.
 * @param {string} name
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
export async function postToServer(name, fields, signal) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(fields),
    signal,
  }).catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok) return response;
  if (!response || response.status === 403) throw new Declined("no-server");
  if (response.status === 413) throw new Declined("too-large");
  const { reason, detail } = await response.json().catch(() => ({ reason: "failed" }));
  throw new Declined(reason, detail);
}
