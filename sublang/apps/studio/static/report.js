// Starts the replays of a playtest's report, which embeds this module and all that it imports.

import { select } from "./controls.js";
import { h, patch } from "./dom.js";
import { Replay } from "./replay.js";
import { say, speak, useCatalogues } from "./words.js";

const written = document.documentElement.lang;
useCatalogues(JSON.parse(document.querySelector("#catalogues").textContent));
speak(written);

for (const card of document.querySelectorAll(".replays")) {
  const { games, taken, blocking } = JSON.parse(card.querySelector("script").textContent);
  const titles = games.map(({ title }, index) => [index, title]);
  const underSigns = new Set(taken);
  let replay;

  /** The markers that come and go. On a shared cell each is small in a corner, unless it blocks. */
  const signs = () => {
    const stacks = new Map();
    for (const [marker, cells] of replay.marks())
      for (const cell of cells) stacks.set(cell, [...(stacks.get(cell) ?? []), marker]);
    const blocksFirst = (one, other) => blocking.includes(other) - blocking.includes(one);
    return [...stacks].map(([cell, markers]) =>
      markers.sort(blocksFirst).map((marker, rank) => {
        const isWall = rank === 0 && blocking.includes(marker);
        const isShared = !isWall && (markers.length > 1 || underSigns.has(cell));
        const corner = isShared ? `rotate(${90 * rank}) translate(.24 -.24) rotate(${-90 * rank}) scale(.55)` : "";
        const transform = `translate(${replay.centre(cell)}) ${corner}`;
        return h("use", { href: `#${card.closest("article").id}-${marker}`, transform });
      }),
    );
  };

  const draw = () => {
    const chosen = games.indexOf(replay.game);
    const choice = select({ "aria-label": say("Game to replay") }, titles, chosen, show);
    patch(card.querySelector(".desk"), choice, replay.desk());
    patch(card.querySelector(".stage"), h("g", { class: "signs" }, signs()), replay.layer());
  };
  const show = (index) => {
    replay?.pause();
    replay = new Replay(games[index], draw);
    draw();
  };
  show(0);
}
