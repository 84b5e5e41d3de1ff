// A worker with Python in it. It answers one request after another, in order, and meanwhile sends
// `news` of what it fetches. Under the name `game` it serves sublang.js, and otherwise the studio.

const HOME = new URL("../python/", import.meta.url).href;
const AT_THE_START = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const LARGE_BYTES = 5e6;

let failure = "cannot-fetch"; // What an error would mean at this moment.

async function fetched(name, options) {
  const response = await fetch(HOME + name, options);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** An import cannot wait for a promise, and a worker may block. */
function fetchedAtOnce(name, bytes) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", HOME + name, false);
  if (bytes > LARGE_BYTES) postMessage({ news: { fetching: bytes } });
  failure = "cannot-fetch";
  request.send();
  if (request.status !== 200) throw new Error(`${name}: ${request.status}`);
  failure = "broke";
  postMessage({ news: { fetching: 0 } });
  return request.response;
}

/** Those of the page's own build, whose version is in our address. */
async function ownArchives() {
  for (const cache of ["default", "no-cache"]) {
    const archives = await (await fetched(`archives.json${location.search}`, { cache })).json();
    if (location.search === `?${archives.version}`) return archives;
  }
  failure = "outdated";
  throw new Error("the site has been built again");
}

/** Pyodide tells nothing of its progress. */
function countFetches(total) {
  const plainFetch = fetch;
  let [bytes, told] = [0, 0];
  const write = (chunk) => {
    const percent = Math.floor((100 * (bytes += chunk.length)) / total);
    if (percent >= told + 2) postMessage({ news: { percent: (told = percent) } });
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    response
      .clone()
      .body?.pipeTo(new WritableStream({ write }))
      .catch(() => null);
    return response;
  };
}

/** Pyodide would wait for ever for WebAssembly that is missing, cut short or mistyped. */
function failureOfWasm() {
  const { instantiate, instantiateStreaming } = WebAssembly;
  const instance = async (response, imports) =>
    response.headers.get("content-type") === "application/wasm"
      ? instantiateStreaming(response, imports)
      : instantiate(await response.arrayBuffer(), imports);
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (response, imports) =>
      Promise.resolve(response)
        .then((each) => instance(each, imports))
        .catch(reject);
  });
}

async function loadPyodide(indexURL) {
  // By this build's address, since a worker has no import map.
  (await import(`./webkit.js${location.search}`)).avoidWebKitsCrash();
  const core = import(`${indexURL}pyodide.asm.js`);
  const createPyodideModule = async (settings) => (await core).default(settings);
  const loader = await import(`${indexURL}pyodide.js`);
  return Promise.race([failureOfWasm(), loader.loadPyodide({ indexURL, createPyodideModule })]);
}

async function start() {
  const { pyodide: folder, modules, sizes } = await ownArchives();
  countFetches([...AT_THE_START, modules.sublang].reduce((sum, name) => sum + sizes[name], 0));
  const [pyodide, code] = await Promise.all([
    loadPyodide(`${HOME}${folder}/`),
    fetched(modules.sublang).then((response) => response.arrayBuffer()),
  ]);
  const unpacked = new Set();
  const extractDir = pyodide.pyimport("sys").path.at(-1);
  const unpack = (name, data) => {
    pyodide.unpackArchive(data, "zip", { extractDir });
    unpacked.add(name);
  };
  unpack(modules.sublang, code);
  pyodide.pyimport("sublang.apps.studio.site.fetching").fetch_on_import((module) => {
    const name = Object.hasOwn(modules, module) && modules[module];
    if (!name || unpacked.has(name)) return false;
    unpack(name, fetchedAtOnce(name, sizes[name]));
    return true;
  });
  const python = pyodide.pyimport(`sublang.apps.studio.site.${self.name || "worker"}_handlers`);
  failure = "broke";
  return python;
}

const started = start();

function answer(python, { name, file, texts, fields }) {
  const result = python.answer(name, file, fields, texts ?? undefined);
  const [isDone, body] = result.toJs();
  result.destroy();
  return { isDone, body };
}

onmessage = async ({ data }) => {
  try {
    postMessage(answer(await started, data));
  } catch (error) {
    console.warn(error);
    postMessage({ failure });
  }
};
