// The browser's dialog for choosing files.

const ID = "file-picker";

/**
 * Opens the dialog, and calls `use` if something is chosen.
 * @param {Record<string, string | boolean | undefined>} attributes Those of a file input.
 * @param {(files: File[]) => void} use
 */
export function pickFiles(attributes, use) {
  const input = Object.assign(document.createElement("input"), { id: ID, type: "file" });
  for (const [name, value] of Object.entries(attributes))
    if (value) input.setAttribute(name, String(value));
  input.hidden = true;
  input.onchange = () => input.files?.length && use([...input.files]);
  // iOS tells of no choice in an input that is not in the page.
  document.getElementById(ID)?.remove();
  document.body.append(input);
  input.click();
}
