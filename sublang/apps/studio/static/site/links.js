// A link that holds a scenario in its fragment, which browsers send to no server.

import { Declined } from "../api.js";
import { base64, bytesOf } from "../base64.js";
import { isSource } from "./picking.js";

const MARK = "#scenario=";
const MOST_CHARACTERS = 16_000;
export const CHAT_CHARACTERS = 2000; // Of a whole message in Discord.
const MOST_BYTES = 256 * 1024; // Unpacked: a short link could else fill the browser's storage.
const MOST_FILES = 40;
const NAME = /^(?!\.\.?$)[^\\\p{C}]{1,255}$/u; // Of a file, or of a folder on its path.
const MOST_DEPTH = 32;

async function through(transform, bytes) {
  const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
  const chunks = [];
  for (let size = 0, next; !(next = await reader.read()).done; chunks.push(next.value)) {
    size += next.value.length;
    if (size > MOST_BYTES) throw new Declined("long-link");
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** `files` have a name and a text, and the first is the one to show. */
export async function linkTo(files) {
  const plain = new TextEncoder().encode(JSON.stringify(files));
  if (plain.length > MOST_BYTES || files.length > MOST_FILES) throw new Declined("long-link");
  const packed = base64(await through(new CompressionStream("deflate"), plain));
  const code = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > MOST_CHARACTERS) throw new Declined("long-link");
  // With an end that no mail program takes for punctuation.
  return `${location.origin}${location.pathname}${MARK}${code}.1`;
}

/** The same link, to the Play page. */
export const playLink = (link) => new URL(`play.html${new URL(link).hash}`, link).href;

/** Also one that is damaged, so that the page can say so. */
export const isLink = (fragment) =>
  /^#scenario/i.test(fragment) || (fragment.length > 1 && MARK.startsWith(fragment));

/** Mail and chat programs escape signs such as `=`, some of them twice. */
const unescaped = (fragment) => decodeURIComponent(decodeURIComponent(fragment));

function isFile({ name, text }) {
  const path = name.split("/");
  const isPath = path.length <= MOST_DEPTH && path.every((each) => NAME.test(each));
  return isPath && isSource(name) && typeof text === "string";
}

export async function filesOf(fragment) {
  try {
    const [code] = unescaped(fragment).slice(MARK.length, MARK.length + MOST_CHARACTERS).split(".");
    // A mail program may have broken the line, and `atob` skips white space.
    const packed = bytesOf(code.replaceAll("-", "+").replaceAll("_", "/"));
    const plain = await through(new DecompressionStream("deflate"), packed);
    const files = JSON.parse(new TextDecoder().decode(plain));
    const names = new Set(files.map(({ name }) => name));
    const isSound = files.length > 0 && files.every(isFile);
    if (isSound && names.size === files.length && files.length <= MOST_FILES) {
      return files.map(({ name, text }) => ({ name, text: text.replace(/\r\n?/g, "\n") }));
    }
  } catch {
    // Each step has its own way to fail on a link that was cut short.
  }
  throw new Declined("bad-link");
}
