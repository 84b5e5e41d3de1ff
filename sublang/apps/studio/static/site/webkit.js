// Keeps Pyodide from crashing the page on iPads and iPhones.
//
// From iOS 18.3, WebKit compiles WebAssembly that uses garbage collection, but crashes on it (WebKit
// bug 293113). Pyodide has two small modules of that kind, and JavaScript for where they do not
// compile. A worker cannot tell an iPad from a Mac, so they are refused in every WebKit.

const EXPORTS_OF_THE_TWO = ["trampoline_call", "JsvError_Check"];

/** @param {WebAssembly.Module} module */
function unlessCollected(module) {
  if (WebAssembly.Module.exports(module).some(({ name }) => EXPORTS_OF_THE_TWO.includes(name)))
    throw new WebAssembly.CompileError("this could crash WebKit");
  return module;
}

export function avoidWebKitsCrash() {
  // Chrome names WebKit too. On iOS it really is WebKit, and calls itself CriOS.
  if (!/AppleWebKit\/(?!.*Chrome\/)/.test(navigator.userAgent)) return;
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => unlessCollected(await compile(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => unlessCollected(new Module(bytes)),
  });
}
