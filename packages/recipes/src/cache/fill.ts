import { type Lock, LockBusyError, LockLostError, QuorumUnavailableError } from "@quorate/core";
import { shown } from "@quorate/core/internal";
import type { Leases } from "../leases.js";
import { type Entries, isValue } from "./entries.js";
import type { CacheSettings } from "./settings.js";

const NOT_FOUND = "null";

/** Gives the value, or null or undefined if there is none. */
export type Load<T> = (key: string) => T | null | undefined | PromiseLike<T | null | undefined>;

export interface FillContext {
  readonly settings: CacheSettings;
  readonly entries: Entries;
  readonly locks: Leases;
  randomId(): string;
}

/** One process's effort to fill one entry, which all its callers share. */
export class Fill {
  /** The value, as JSON. */
  readonly result: Promise<string>;
  readonly #context: FillContext;
  readonly #key: string;
  readonly #entry: string;
  readonly #load: Load<unknown>;
  /** What this fill found in the entry, or put there. */
  #mark: string | undefined;
  #json: string | undefined;
  #begun = false;

  constructor(context: FillContext, key: string, load: Load<unknown>) {
    this.#context = context;
    this.#key = key;
    this.#entry = context.settings.prefix + key;
    this.#load = load;
    this.result = this.#run();
  }

  /** A caller that did not find this fill's mark came after a delete, and needs a newer value. */
  serves(found: string | null): boolean {
    return this.#mark === undefined || this.#mark === found;
  }

  async #run(): Promise<string> {
    const { settings, locks } = this.#context;
    const mightExist = await settings.mightExist(this.#key);
    // A forgotten `return` would hide every value.
    if (mightExist === undefined) {
      throw new TypeError('"mightExist" must give true or false, not undefined.');
    }
    if (!mightExist) return NOT_FOUND;
    const fill = (lock?: Lock) => this.#fill(lock);
    try {
      // The first try does not wait, so that an outage delays nobody.
      return await locks.withLock(this.#entry, fill, { wait: 0 }).catch((error) => {
        if (this.#begun || !(error instanceof LockBusyError)) throw error;
        return locks.withLock(this.#entry, fill, { wait: settings.wait });
      });
    } catch (error) {
      if (!this.#begun && error instanceof QuorumUnavailableError) return fill();
      if (this.#json !== undefined && error instanceof LockLostError) return this.#json;
      throw error;
    }
  }

  async #fill(lock: Lock | undefined): Promise<string> {
    const { settings, entries, randomId } = this.#context;
    this.#begun = true;
    const found = await entries.open(this.#entry, randomId(), lock !== undefined);
    this.#mark = found;
    if (isValue(found)) {
      this.#json = found;
      return found;
    }
    let stored = false;
    try {
      const json = toJson(await this.#load(this.#key));
      const ms = json === NOT_FOUND ? settings.missTtl : settings.ttl;
      if (ms > 0 && lock?.held !== false) {
        const jittered = Math.ceil(ms * (1 - settings.jitter * Math.random()));
        await entries.fill(this.#entry, found, json, jittered);
        stored = true;
      }
      this.#json = json;
      return json;
    } finally {
      if (!stored) await entries.abandon(this.#entry, found);
    }
  }
}

function toJson(value: unknown): string {
  const json = JSON.stringify(value ?? null);
  if (json !== undefined) return json;
  throw new TypeError(`"load" must give a value that JSON can hold, not ${shown(value)}.`);
}
