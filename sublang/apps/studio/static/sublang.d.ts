// The types of sublang.js. Those in types/ are made from the schemas when the site is built.

import type { Reply, Request } from "./types/game.js";
import type { Scenario } from "./types/scenario.js";

export type * as Game from "./types/game.js";
export type * as Pack from "./types/pack.js";
export type * as Compiled from "./types/scenario.js";
export type { Reply, Request, Scenario };

export interface Options {
  /** Called while Python is fetched, with a share from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface SourceFile {
  name: string;
  text: string;
}

export type Reason = "bad-scenario" | "cannot-fetch" | "outdated" | "broke" | "closed";

export class RefereeError extends Error {
  reason: Reason;
}

/** Hosts one scenario at a time, in a worker. Calls are answered in the order in which they come. */
export class Referee {
  constructor(options?: Options);
  /** The document of the first file. The others are those that it builds on. */
  compile(files: SourceFile[], language?: string): Promise<Scenario>;
  /** Puts a compiled scenario in the place of the last one, with a game in its default mode. */
  open(document: Scenario, language?: string): Promise<void>;
  /** The reply to a request of the protocol, which may be of the kind `error`. */
  ask(request: Request): Promise<Reply>;
  /** Ends the worker, and with it the game. */
  close(): void;
}
