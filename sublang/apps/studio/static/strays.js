// Input that was not meant for what it lands on, anywhere on the page.

const DOUBLE_CLICK_MS = 700;
const DOUBLE_CLICK_PX = 16;
const PEN_NEAR_MS = 700;
const CONTROLS = "button, label, input, select, textarea, summary, a, #chart";
const FIELDS = "input:is([type=text], [type=number], :not([type])), textarea:not(#source)";

let [earlier, latest] = [null, null]; // The last two presses.
let pen = { isDown: false, time: -Infinity };
let typedInto = null;

export const pointOf = ({ clientX, clientY }) => [clientX, clientY];

export const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);

/** The hand that holds a pen. */
export const isPalm = ({ pointerType, timeStamp }) =>
  pointerType === "touch" && (pen.isDown || timeStamp - pen.time < PEN_NEAR_MS);

/** The press before this one was at the same spot, where there was something else then. */
const hasMissed = () =>
  earlier &&
  earlier.control !== latest.control &&
  distance(earlier.point, latest.point) < DOUBLE_CLICK_PX;

/** The source also gets the focus from a finding, and the next click is then meant to mend it. */
const isInField = () =>
  document.activeElement === typedInto || document.activeElement.matches(FIELDS);

/** Whether the press under way only ends something: a double click, some typing or a menu. */
export const isStrayPress = () =>
  (hasMissed() && latest.time - earlier.time < DOUBLE_CLICK_MS) ||
  isInField() ||
  Boolean(document.querySelector(":popover-open"));

export function listenForStrays() {
  const first = (type, listener) => addEventListener(type, listener, true);
  first("pointerdown", (event) => {
    const control = event.target.closest(CONTROLS);
    [earlier, latest] = [latest, { control, point: pointOf(event), time: event.timeStamp }];
  });
  first("click", (event) => {
    if (event.detail < 2 || !hasMissed()) return;
    event.preventDefault();
    event.stopPropagation();
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    first(type, ({ pointerType, buttons, timeStamp }) => {
      if (pointerType === "pen") pen = { isDown: buttons > 0, time: timeStamp };
    });
  }
  // The wheel would turn the number in a field that has the focus, and is meant to scroll.
  first("wheel", ({ target }) => target.matches("input[type=number]:focus") && target.blur());
  first("input", ({ target }) => (typedInto = target.id === "source" ? target : null));
  first("focusout", () => (typedInto = null));
}
