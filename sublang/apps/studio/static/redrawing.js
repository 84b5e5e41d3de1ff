// Draws a page again once its state has changed, before the browser's next event.

/**
 * @template {object} State
 * @param {State} state
 */
export function watched(state) {
  let draw = () => {};
  let isDrawn = true;
  return {
    /** @param {() => void} listener */
    onChange: (listener) => (draw = listener),
    /** @param {Partial<State>} [changes] */
    changed(changes = {}) {
      Object.assign(state, changes);
      if (!isDrawn) return;
      isDrawn = false;
      queueMicrotask(() => {
        isDrawn = true;
        draw();
      });
    },
  };
}
