// Runs ESLint on every script that unchecked.txt does not list, and strict tsc on those that are
// no tests. A .js file of the package is for browsers; any other script is for Node.js.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import ts from "typescript";

const STRICT = {
  allowJs: true,
  checkJs: true,
  module: "esnext",
  moduleDetection: "force",
  moduleResolution: "bundler",
  noEmit: true,
  strict: true,
  target: "es2023",
  typeRoots: [".lint/node_modules/@types"],
};
const FOR_BROWSERS = { ...STRICT, lib: ["es2023", "dom"], types: [] };
const FOR_NODE = { ...STRICT, lib: ["es2023"], types: ["node"] };

/** The scripts that git tracks or would add. */
function allScripts() {
  const command = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const paths = execFileSync("git", command, { encoding: "utf8" }).split("\0");
  return paths.filter((path) => /\.[cm]?js$/.test(path) && existsSync(path));
}

/** @param {string[]} scripts */
async function lintReport(scripts) {
  const eslint = new ESLint({ overrideConfigFile: ".lint/eslint.config.mjs" });
  return (await eslint.loadFormatter()).format(await eslint.lintFiles(scripts));
}

/**
 * The type errors in these scripts alone. The tsc command would also report on all they import.
 * @param {string[]} scripts
 * @param {object} settings as in a tsconfig.json
 */
function typeReport(scripts, settings) {
  if (!scripts.length) return "";
  const { options, errors } = ts.convertCompilerOptionsFromJson(settings, process.cwd());
  const program = ts.createProgram(scripts, options);
  const found = scripts.flatMap((path) =>
    ts.getPreEmitDiagnostics(program, program.getSourceFile(path)),
  );
  return ts.formatDiagnostics(ts.sortAndDeduplicateDiagnostics([...errors, ...found]), {
    getCanonicalFileName: (name) => name,
    getCurrentDirectory: () => process.cwd(),
    getNewLine: () => "\n",
  });
}

/** @param {string} path */
const isForBrowsers = (path) => path.startsWith("sublang/") && path.endsWith(".js");

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const listed = readFileSync(".lint/unchecked.txt", "utf8").split(/\r?\n/);
const unchecked = listed.filter((line) => line && !line.startsWith("#"));
const checked = allScripts().filter((path) => !unchecked.includes(path));
const typed = checked.filter((path) => !path.startsWith("tests/"));
const reports = [
  // A name that stayed on the list would exempt the next script to take it.
  ...unchecked.filter((path) => !existsSync(path)).map((path) => `unchecked.txt: ${path} is gone`),
  await lintReport(checked),
  typeReport(typed.filter(isForBrowsers), FOR_BROWSERS),
  typeReport(typed.filter((path) => !isForBrowsers(path)), FOR_NODE),
].filter(Boolean);

console.log(reports.join("\n") || `ESLint passed ${checked.length} scripts, and tsc ${typed.length}.`);
process.exitCode = reports.length ? 1 : 0;
