// Bytes as text, for JSON and for links. Only the newest browsers have this built in.

/** @param {Uint8Array} bytes */
export const base64 = (bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} text */
export const bytesOf = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
