// What the site's build has prepared for its pages: the catalogues, the gallery and the like.

import { Declined } from "../api.js";

export async function siteSetup() {
  try {
    return await (await fetch("setup.json", { cache: "no-cache" })).json();
  } catch {
    throw new Declined("cannot-fetch");
  }
}
