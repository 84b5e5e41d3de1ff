// What the browser keeps for the page. Its storage may be full or switched off.

/** Undefined where the browser refuses. */
export function attempt(use) {
  try {
    return use() ?? null;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** Single words, such as the language. */
export const preferences = {
  get: (name) => attempt(() => localStorage.getItem(`sublang ${name}`)),
  set: (name, word) => attempt(() => localStorage.setItem(`sublang ${name}`, word)),
};

const YEAR_SECONDS = 365 * 24 * 3600;

/** Cookies are all that the ports of one computer share, and each local studio has its own port. */
export function keepPreferencesInCookies() {
  preferences.get = (name) => new RegExp(`(?:^|; )sublang-${name}=(\\w+)`).exec(document.cookie)?.[1];
  preferences.set = (name, word) =>
    (document.cookie = `sublang-${name}=${word}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`);
}
