// Play on the static site: sublang.js referees the game, and the browser keeps it.

import { Declined } from "../api.js";
import { handedScenario } from "../play_handover.js";
import { filesOf, isLink } from "../site/links.js";
import { siteSetup } from "../site/setup.js";
import { idTo, publishedScenario } from "../site/short_addresses.js";
import { Referee } from "../sublang.js";
import { language } from "../words.js";
import { keepGame, takeGame } from "./kept_games.js";
import { openPage } from "./opening.js";
import { showProgress } from "./signs.js";

const referee = new Referee({ onProgress: showProgress });

/**
 * @param {import("../sublang.js").RefereeError} error
 * @returns {never}
 */
function decline({ reason, message }) {
  throw new Declined(reason, message);
}

/** Each kind of address gives a compiled scenario in its own way. */
async function scenario() {
  const id = idTo("play");
  if (id) return publishedScenario(id);
  if (!isLink(location.hash)) return handedScenario();
  return referee.compile((await filesOf(location.hash)) ?? [], language).catch(decline);
}

openPage({
  catalogues: async () => (await siteSetup()).catalogues,
  scenario,
  take: takeGame,
  keep: keepGame,
  open: (_, document) => referee.open(document, language).catch(decline),
  ask: (_, request) => referee.ask(request),
});
