// Starts the replays of a playtest's report, which embeds this module and all that it imports.

import { select } from "./controls.js";
import { patch } from "./dom.js";
import { Replay } from "./replay.js";
import { say, speak, useCatalogues } from "./words.js";

const written = document.documentElement.lang;
useCatalogues(JSON.parse(document.querySelector("#catalogues").textContent));
speak(written);

for (const card of document.querySelectorAll(".replays")) {
  const games = JSON.parse(card.querySelector("script").textContent);
  const titles = games.map(({ title }, index) => [index, title]);
  let replay;

  const draw = () => {
    const chosen = games.indexOf(replay.game);
    const choice = select({ "aria-label": say("Game to replay") }, titles, chosen, show);
    patch(card.querySelector(".desk"), choice, replay.desk());
    patch(card.querySelector(".stage"), replay.layer());
  };
  const show = (index) => {
    replay?.pause();
    replay = new Replay(games[index], draw);
    draw();
  };
  show(0);
}
