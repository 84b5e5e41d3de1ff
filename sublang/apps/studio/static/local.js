// The studio of `sublang studio`: a server on this computer, and one file on its disk.

import { ask, Declined } from "./api.js";
import { startPage } from "./main.js";
import { keepPicturesOnServer } from "./picture_store.js";
import { banner, isUnsaved, keepWork, openFile, save } from "./saving.js";
import { state } from "./state.js";
import { keepPreferencesInCookies } from "./storage.js";

/** The page's own address holds the token, so a relative one carries it too. */
async function send(name, fields, signal) {
  // Another program may have the port by now, and must not be sent the designer's text.
  if (state.isServerLost && name !== "disk") throw new Declined("no-server");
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
keepPicturesOnServer();
startPage({ send, setup, openFile, save, isUnsaved, banner, buttons: () => null, onDraw: keepWork });
