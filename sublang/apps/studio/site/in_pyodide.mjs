// Runs a Python script in a folder, on Pyodide: node in_pyodide.mjs PYODIDE SCRIPT FOLDER ARGUMENT...

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, script, root, ...rest] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: home });
pyodide.mountNodeFS("/folder", root);
pyodide.FS.chdir("/folder");
for (const argument of rest) pyodide.pyimport("sys").argv.append(argument);
pyodide.runPython(readFileSync(script, "utf8"));
