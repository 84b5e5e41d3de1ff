// The source folds away, to leave a small screen to the chart and the forms.

import { button, icon } from "./controls.js";
import { byId, patch } from "./dom.js";
import { preferences } from "./storage.js";
import { say } from "./words.js";

const small = matchMedia("(width < 1200px)");
let isOpen; // Undefined until it is asked for either way.

const isShown = () =>
  isOpen ?? { open: true, folded: false }[preferences.get("source")] ?? !small.matches;

function toggle() {
  isOpen = !isShown();
  preferences.set("source", isOpen ? "open" : "folded");
  drawFold();
}

/** At once, so that the source can take the focus. */
export function unfold() {
  isOpen = true;
  drawFold();
}

export function drawFold() {
  const shown = isShown();
  const title = shown ? say("Hide the source") : say("Show the source");
  document.body.classList.toggle("folded", !shown);
  patch(
    byId("source-heading"),
    button(
      { id: "fold", title, "aria-expanded": shown, "aria-controls": "editor", onclick: toggle },
      say("Source"),
      icon("forward"),
    ),
  );
}

// A window that shrinks, or a tablet that is turned, must not take the source from under the caret.
byId("source").addEventListener("focus", () => (isOpen = true));
small.onchange = drawFold;
