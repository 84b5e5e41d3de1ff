// The studio of `sublang studio`: a server on this computer, and one file on its disk.

import { ask, Declined } from "./api.js";
import { startPage } from "./main.js";
import { banner, isUnsaved, keepWork, openFile, save } from "./saving.js";
import { keepPreferencesInCookies } from "./storage.js";

/** The page's own address holds the token, so a relative one carries it too. */
async function send(name, fields, signal) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers,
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

const setup = () => ask("start");

keepPreferencesInCookies();
startPage({ send, setup, openFile, save, isUnsaved, banner, buttons: () => null, onDraw: keepWork });
