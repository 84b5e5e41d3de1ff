// sublang's referee and computer crews for any page: docs/frontends.md. Its address never changes,
// so it imports nothing that a cache could hold from another build.

/** @import { Options, Reason, Referee as Promised, Request, Scenario, SourceFile } from "./sublang.js" */

/** @type {Record<Reason, string>} */
const MESSAGES = {
  "bad-scenario": "This scenario cannot be played.",
  "cannot-fetch": "A file of sublang could not be loaded.",
  outdated: "sublang has been updated on this site. Load the page again.",
  broke: "sublang has failed. The console may say why.",
  closed: "This referee has been closed.",
};

export class RefereeError extends Error {
  /** @param {Reason} reason */
  constructor(reason, message = MESSAGES[reason]) {
    super(message);
    this.name = "RefereeError";
    this.reason = reason;
  }
}

/** The worker's address has the build's version, by which it finds the files that fit it. */
async function newWorker() {
  const list = await fetch(new URL("python/archives.json", import.meta.url), { cache: "no-cache" });
  const address = new URL(`site/worker.js?${(await list.json()).version}`, import.meta.url).href;
  const { trustedTypes } = /** @type {any} */ (globalThis);
  const policy = trustedTypes?.createPolicy("sublang", { createScriptURL: () => address });
  return new Worker(policy?.createScriptURL("") ?? address, { type: "module", name: "game" });
}

/** @implements {Promised} */
export class Referee {
  /** @type {{ resolve: (body: string) => void, reject: (error: RefereeError) => void }[]} */
  #waiting = [];
  /** @type {RefereeError | null} */
  #failure = null;
  #worker;

  /** @param {Options} [options] */
  constructor({ onProgress } = {}) {
    this.#worker = newWorker().then(
      (worker) => {
        worker.onmessage = ({ data }) => {
          if (!data.news) this.#settle(data);
          else if (data.news.percent) onProgress?.(Math.min(1, data.news.percent / 100));
        };
        worker.onerror = (event) => {
          event.preventDefault();
          this.#fail(event.message ? "broke" : "cannot-fetch");
        };
        return worker;
      },
      () => this.#fail("cannot-fetch"),
    );
  }

  /** @param {SourceFile[]} files */
  compile(files, language = "en") {
    return this.#call("compile", { files, language });
  }

  /** @param {Scenario} document */
  async open(document, language = "en") {
    await this.#call("open", { document, language });
  }

  /** @param {Request} request */
  ask(request) {
    return this.#call("reply", { request });
  }

  close() {
    this.#fail("closed");
  }

  /**
   * @param {string} name
   * @param {object} values
   */
  async #call(name, values) {
    const fields = JSON.stringify(values);
    const worker = await this.#worker;
    if (this.#failure) throw this.#failure;
    worker?.postMessage({ name, fields });
    return JSON.parse(await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject })));
  }

  /** @param {{ isDone: boolean, body: string, failure?: Reason }} answer */
  #settle({ isDone, body, failure }) {
    if (failure) this.#fail(failure);
    else if (isDone) this.#waiting.shift()?.resolve(body);
    else this.#waiting.shift()?.reject(new RefereeError("bad-scenario", body));
  }

  /**
   * Python may be half loaded or out of memory, so every later call fails alike.
   * @param {Reason} reason
   */
  #fail(reason) {
    this.#failure ??= new RefereeError(reason);
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
    this.#worker.then((worker) => worker?.terminate());
  }
}
