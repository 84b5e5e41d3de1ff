// Tells a visitor that the browser is too old. This is no module, and but for `const` it is ES5, so
// that such a browser can run it.

(function () {
  const notice = document.getElementById("old-browser");
  if (!notice || "popover" in HTMLElement.prototype) return;
  const asked = /[?&]language=([a-z]+)/.exec(location.search) || [];
  const wishes = asked.slice(1).concat(navigator.languages || navigator.language, "en");
  wishes.some(function (wish) {
    const worded = notice.querySelector('[lang="' + wish.split("-")[0].toLowerCase() + '"]');
    if (worded) worded.removeAttribute("hidden");
    return worded;
  });
  notice.removeAttribute("hidden");
  // Work that this browser keeps must stay within reach.
  notice.onclick = function (event) {
    if (event.target instanceof HTMLButtonElement) notice.setAttribute("hidden", "");
  };
})();
