// What a veteran would do in the Captain's place. It is only shown, and never played unasked.

import { button, icon } from "../controls.js";
import { byId, h } from "../dom.js";
import { say } from "../words.js";
import { groupOf } from "./plans.js";
import { changed, shownPost } from "./state.js";
import { advice, withGame } from "./table.js";

/** @param {import("./types.js").Post | null} post */
const canAdvise = (post) => ["equip", "dive", "move", "act"].includes(post?.view.asked ?? "");

export const askAdvice = () =>
  withGame(async (game) => {
    const post = shownPost();
    if (!post || !canAdvise(post)) return;
    const choice = await advice(game, game.crew);
    const { kind, enemy, direction = "" } = choice;
    if (kind === "move") {
      const course = post.words.directions[direction].name;
      changed({ plan: null, hint: say("A veteran would set this course: {course}.", { course }) });
    } else if (kind === "end")
      changed({ plan: null, hint: say("A veteran would use no system now.") });
    else {
      const plan = { group: groupOf(post, choice), choice, enemy };
      changed({ plan, hint: say("A veteran would do this."), station: "captain" });
      byId("chart")?.focus({ preventScroll: true });
    }
  });

/** @param {import("./types.js").Post} post */
export const adviceButton = (post) =>
  canAdvise(post) &&
  button({ id: "advice", onclick: askAdvice }, icon("hint"), h("span", {}, say("Advice")));
