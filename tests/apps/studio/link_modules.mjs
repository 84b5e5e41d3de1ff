// Links the modules named in the arguments as a browser does, without running them.
// Throws where an import names a file that is missing, or something that it does not export.

import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { SourceTextModule } from "node:vm";

const modules = new Map();

function load(path) {
  if (!modules.has(path)) {
    modules.set(path, new SourceTextModule(readFileSync(path, "utf8"), { identifier: path }));
  }
  return modules.get(path);
}

for (const path of process.argv.slice(2)) {
  const module = load(path);
  if (module.status === "unlinked") {
    await module.link((specifier, { identifier }) => load(resolve(dirname(identifier), specifier)));
  }
}
