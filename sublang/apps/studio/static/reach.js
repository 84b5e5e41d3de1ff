// Says so where a change reaches further than “Applies to” has been set.

import { h } from "./dom.js";
import { state } from "./state.js";
import { say } from "./words.js";

// The parts of the Rules tab whose “Applies to” has no team.
const FOR_EVERY_TEAM = ["teams", "markers", "events"];

/**
 * A remark for a control that cannot be narrowed, or nothing while no narrowing is chosen.
 * @param {{byMode?: boolean, byTeam?: boolean}} [narrowing] What the control does obey.
 */
export function forAll({ byMode = false, byTeam = false } = {}) {
  if (!["rules", "systems"].includes(state.tab)) return null;
  const hasTeam = state.tab === "systems" || !FOR_EVERY_TEAM.includes(state.section);
  const [modes, teams] = [state.formsMode && !byMode, hasTeam && state.formsTeam && !byTeam];
  const sentence =
    (modes && teams && say("This applies to both modes and all teams.")) ||
    (modes && say("This applies to both modes.")) ||
    (teams && say("This applies to all teams."));
  return sentence && h("p", { class: "for-all" }, sentence);
}
