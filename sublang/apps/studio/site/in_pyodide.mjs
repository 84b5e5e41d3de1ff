// Has a Python script change some files, on Pyodide: in_pyodide.mjs PYODIDE SCRIPT FOLDER FILE...

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, script, root, ...rest] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: home });
for (const name of rest) pyodide.FS.writeFile(name, readFileSync(join(root, name)));
for (const argument of rest) pyodide.pyimport("sys").argv.append(argument);
pyodide.runPython(readFileSync(script, "utf8"));
for (const name of rest) writeFileSync(join(root, name), pyodide.FS.readFile(name));
