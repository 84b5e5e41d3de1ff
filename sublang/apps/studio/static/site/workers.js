// The workers: one for what is quick, and others for what is slow, so that painting never waits.

import { Declined } from "../api.js";
import { changed } from "../state.js";

const MOST_SLOW = 3; // For the analysis, for a playtest, and for what was just asked for.

const ADDRESS = import.meta.resolve("./worker.js");
const policy = globalThis.trustedTypes?.createPolicy("worker", { createScriptURL: () => ADDRESS });

class Python {
  waiting = 0;
  served = new Set(); // It has the libraries for these.
  news = {}; // The `percent` of Python that has come, and the bytes that it is `fetching` later.
  failure = null; // Why the last request got no answer.
  #worker = null;
  #onAnswer = null;
  #texts = null; // As it has laid them out.
  #turn = Promise.resolve();

  start() {
    if (this.#worker) return;
    this.#worker = new Worker(policy?.createScriptURL("") ?? ADDRESS, { type: "module" });
    this.#worker.onmessage = ({ data }) =>
      data.news ? this.#tell(data.news) : this.#onAnswer(data);
    // It may fail while no request waits, and would then never answer the next.
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#stop();
      this.#onAnswer?.({ failure: event.message ? "broke" : "cannot-fetch" });
    };
  }

  #tell(news) {
    Object.assign(this.news, news);
    changed();
  }

  ask(request, signal) {
    this.waiting += 1;
    this.served.add(request.name);
    const answer = this.#turn
      .then(() => this.#run(request, signal))
      .finally(() => (this.waiting -= 1));
    this.#turn = answer.catch(() => null);
    return answer;
  }

  async #run({ texts, ...request }, signal) {
    signal?.throwIfAborted();
    const { isDone, body, failure } = await new Promise((resolve) => {
      this.start();
      this.#onAnswer = resolve;
      signal?.addEventListener("abort", () => resolve({ failure: "broke" }));
      this.#worker.postMessage({ ...request, texts: texts === this.#texts ? null : texts });
      this.#texts = texts;
    });
    this.failure = failure;
    // Python may be half loaded, out of memory or still at work, so the next gets a new one.
    if (failure) this.#stop();
    signal?.throwIfAborted();
    if (failure) throw new Declined(failure);
    if (isDone) return new Response(body);
    const { reason, detail } = JSON.parse(body);
    throw new Declined(reason, detail);
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = this.#texts = null;
    this.served.clear();
    this.news = {};
  }
}

export const quick = new Python();
const slow = Array.from({ length: MOST_SLOW }, () => new Python());

export const bytesOnTheirWay = () => Math.max(...slow.map(({ news }) => news.fetching ?? 0));

/** An idle one if there is any, best one that has done the like. Each starts when first asked. */
export function slowFor(name) {
  const burden = (each) => 2 * each.waiting + !each.served.has(name);
  return slow.reduce((best, each) => (burden(each) < burden(best) ? each : best));
}
