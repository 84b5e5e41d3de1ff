// The answer to an enemy's question about the boat's position: a true clue, and perhaps a false one.

import { select } from "../controls.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { boxOf, holds, pointOf } from "./geometry.js";
import { clue } from "./names.js";
import { pick } from "./plans.js";

/** @import {Choice, Post} from "./types.js" */

/**
 * @param {Post} post
 * @param {import("./state.js").Plan} plan
 */
export function answerForm({ mode, view }, plan) {
  const boat = pointOf(view.boat);
  /** @type {(choice: Choice | null, isTrue: boolean) => string} */
  const said = (choice, isTrue) => {
    const found = choice?.answers?.find(
      (each) => boat && holds(boxOf(mode.map, each), boat) === isTrue,
    );
    return found ? clue(found) : "";
  };
  const [truth, lie] = [said(plan.choice, true), said(plan.choice, false)];
  if (!truth) return h("p", {}, say("Your boat is hidden, so you give no clue."));

  /** @type {(id: string, label: string, among: Choice[], isTrue: boolean) => object} */
  const field = (id, label, among, isTrue) => {
    const clues = [...new Set(among.map((each) => said(each, isTrue)))];
    /** @param {string} chosen */
    const choose = (chosen) => {
      const fitting = among.filter((each) => said(each, isTrue) === chosen);
      pick(plan, fitting.find((each) => said(each, false) === lie) ?? fitting[0]);
    };
    const options = clues.map((each) => [each, each]);
    return h("label", {}, label, select({ id }, options, isTrue ? truth : lie, choose));
  };
  const withTruth = view.choices.filter((each) => said(each, true) === truth);
  return h(
    "div",
    { class: "clues" },
    field("truth", say("The true clue"), view.choices, true),
    lie && field("lie", say("The false clue"), withTruth, false),
  );
}
