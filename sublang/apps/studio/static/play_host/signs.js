// What stands around the game: its start, the way to the studio, and what has gone wrong.

import { button, icon, iconButton } from "../controls.js";
import { h, patch } from "../dom.js";
import { FROM_STUDIO } from "../play_handover.js";
import { refusal } from "../refusals.js";
import { idTo } from "../site/short_addresses.js";
import { say } from "../words.js";

/**
 * @typedef {{ reason?: string, detail?: string }} Failure
 * @typedef {{ open: () => void, discard: () => void }} LeftGames Each acts on the next of them.
 */

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {{ loss?: Failure, unkept?: Failure | null, left?: LeftGames | null }} */
const news = {};

/** @param {MouseEvent} event */
function returnToStudio(event) {
  if (!window.opener || window.opener.closed) return;
  event.preventDefault();
  window.opener.focus();
  window.close();
}

function wayOut() {
  const studio = part("#way-out").dataset.studio ?? "./";
  if (location.hash === FROM_STUDIO)
    return h("a", { href: studio, onclick: returnToStudio }, icon("back"), say("Back to the studio"));
  const id = idTo("play");
  const attributes = { href: studio + (id ? `#open=${id}` : location.hash), target: "_blank" };
  return location.hash && h("a", attributes, icon("pencil"), say("Open a copy in the studio"));
}

/** @param {Failure} loss */
const lossSentence = ({ reason }) =>
  reason === "no-server"
    ? say("sublang has stopped. Your game is kept: start sublang again, and go on in the new page.")
    : say("The referee has stopped. Your game is kept: load this page again to go on.");

/** @param {...unknown} content */
const alert = (...content) => h("div", { role: "alert" }, content);

/** @param {LeftGames} left */
function leftGameOffer(left) {
  const dismiss = () => draw({ left: null });
  /** @param {() => void} act */
  const once = (act) => () => {
    dismiss();
    act();
  };
  return alert(
    h("p", {}, say("Another tab has left a game of this scenario.")),
    button({ id: "left-game", onclick: once(left.open) }, say("Open it in a new tab")),
    button({ id: "discard-left", onclick: once(left.discard) }, say("Discard it")),
    iconButton("cross", say("Close"), { onclick: dismiss }),
  );
}

/** @param {typeof news} changes */
function draw(changes = {}) {
  const { loss, unkept, left } = Object.assign(news, changes);
  const warning = say("This game cannot be kept here. Save it to a file before you leave the page.");
  patch(part("#way-out"), wayOut());
  patch(
    part("#host-alert"),
    loss && alert(h("p", {}, lossSentence(loss))),
    unkept && alert(h("p", {}, warning, " ", unkept.detail)),
    left && leftGameOffer(left),
  );
}

/** @param {Failure} loss */
export const tellOfLoss = (loss) => draw({ loss });

/** @param {Failure | null} failure */
export const tellOfKeeping = (failure) =>
  draw(failure?.reason === "no-server" ? { loss: failure } : { unkept: failure });

/** @param {LeftGames} left */
export const offerLeftGame = (left) => draw({ left });

/** @param {...unknown} content shown in the place of the progress bar, if there is any */
function showInstead(...content) {
  part("#loading").hidden = false;
  part("#loading progress").hidden = content.length > 0;
  patch(part("#starting"), content);
}

export function showStart() {
  part("#stuck").hidden = true;
  draw();
  new MutationObserver(() => draw()).observe(document.documentElement, { attributeFilter: ["lang"] });
  addEventListener("beforeunload", (event) => news.unkept && event.preventDefault());
}

/** @param {number} share Once all has come, it cannot tell how long Python will take. */
export function showProgress(share) {
  if (share < 0.98) part("#loading progress").setAttribute("value", String(share));
  else part("#loading progress").removeAttribute("value");
}

export const endStart = () => (part("#loading").hidden = true);

/** @param {any} failure */
export function showFailure({ reason = "broke", detail }) {
  const sentence = reason === "no-server" ? lossSentence({ reason }) : refusal(reason, detail);
  showInstead(h("p", { role: "alert" }, sentence));
}

/** @returns {Promise<boolean>} */
export const prefersOldGame = () =>
  new Promise((resolve) => {
    /** @param {boolean} answer */
    const answering = (answer) => () => {
      showInstead();
      resolve(answer);
    };
    showInstead(
      h("p", {}, say("This scenario has changed since your last game of it.")),
      button({ id: "old-game", onclick: answering(true) }, say("Go on with that game, by its old rules")),
      button({ id: "new-rules", onclick: answering(false) }, say("Discard it, and play the new version")),
    );
  });
