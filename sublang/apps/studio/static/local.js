// The studio of `sublang studio`: a server on this computer, and one file on its disk.

import { ask, Declined } from "./api.js";
import { startPage } from "./main.js";
import { keepPicturesOnServer } from "./picture_store.js";
import { banner, isUnsaved, keepWork, openFile, save } from "./saving.js";
import { postToServer } from "./server.js";
import { state } from "./state.js";
import { keepPreferencesInCookies } from "./storage.js";

async function send(name, fields, signal) {
  // Another program may have the port by now, and must not be sent the designer's text.
  if (state.isServerLost && name !== "disk") throw new Declined("no-server");
  return postToServer(name, fields, signal);
}

const setup = () => ask("start");

keepPreferencesInCookies();
keepPicturesOnServer();
startPage({ send, setup, openFile, save, isUnsaved, banner, buttons: () => null, onDraw: keepWork });
