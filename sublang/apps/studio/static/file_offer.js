// Hands the user a file to keep.

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function offer(blob, name) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
