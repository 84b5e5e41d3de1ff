// A worker with Python in it. It answers one request after another, in order.

import { loadPyodide } from "../python/pyodide.mjs";

const HOME = new URL("../python/", import.meta.url).href;
const FOLDER = "/scenarios";

let isCutOff = false; // A part could not be fetched for the request in hand.

async function fetched(name, options) {
  const response = await fetch(HOME + name, options);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** An import cannot wait for a promise, and a worker may block. */
function fetchedAtOnce(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", HOME + name, false);
  isCutOff = true;
  request.send();
  if (request.status !== 200) throw new Error(`${name}: ${request.status}`);
  isCutOff = false;
  return request.response;
}

async function ownCode() {
  const archives = await (await fetched("archives.json", { cache: "no-cache" })).json();
  return [archives, await (await fetched(archives.sublang)).arrayBuffer()];
}

async function start() {
  const [pyodide, [archives, code]] = await Promise.all([
    loadPyodide({ indexURL: HOME }),
    ownCode(),
  ]);
  const unpacked = new Set();
  const extractDir = pyodide.pyimport("sys").path.at(-1);
  const unpack = (name, data) => {
    pyodide.unpackArchive(data, "zip", { extractDir });
    unpacked.add(name);
  };
  unpack(archives.sublang, code);
  pyodide.pyimport("sublang.studio.site.fetching").fetch_on_import((module) => {
    const name = Object.hasOwn(archives, module) && archives[module];
    if (!name || unpacked.has(name)) return false;
    unpack(name, fetchedAtOnce(name));
    return true;
  });
  return pyodide.pyimport("sublang.studio.site.answering");
}

const started = start();

function answer(python, { name, file, texts, fields }) {
  if (texts) python.lay_out(FOLDER, texts);
  const result = python.answer(name, `${FOLDER}/${file}`, fields);
  const [isDone, body] = result.toJs();
  result.destroy();
  return { isDone, body };
}

onmessage = async ({ data }) => {
  isCutOff = true;
  try {
    const python = await started;
    isCutOff = false;
    postMessage(answer(python, data));
  } catch (error) {
    console.warn(error);
    postMessage({ failure: isCutOff ? "cannot-fetch" : "broke" });
  }
};
