import type { LockOptions, Redlock } from "@quorate/core";
import { checkName, LockHandle, quote } from "@quorate/core/internal";
import { type Kind, Leases, RecipeClaim, type Work } from "../leases.js";
import * as lua from "./lua.js";

const READ: Kind = {
  name: "read",
  space: "read-write",
  passive: true,
  width: 128,
  grant: lua.grantRead,
  extend: lua.extendRead,
  release: lua.releaseRead,
  leave: lua.leaveReaders,
};

const WRITE: Kind = {
  name: "write",
  space: READ.space,
  passive: false,
  width: 1,
  grant: lua.grantWrite,
  extend: lua.extendWrite,
  release: lua.releaseWrite,
  leave: lua.leaveWriters,
};

/** Many readers or one writer: each needs a majority, and no node admits both kinds at once. */
export class ReadWriteLock {
  readonly #name: string;
  readonly #readers: Leases;
  readonly #writers: Leases;

  constructor(redlock: Redlock, name: string) {
    this.#readers = new Leases(redlock, () => new RecipeClaim(READ, name));
    this.#writers = new Leases(redlock, () => new RecipeClaim(WRITE, name));
    this.#name = checkName(name);
  }

  /** Runs `fn` while nobody writes. `within` may be a read or a write lock. */
  withRead<T>(fn: Work<T>, options?: LockOptions): Promise<T> {
    const leases = this.#isWithin(WRITE, options) ? this.#writers : this.#readers;
    return leases.withLock(this.#name, fn, options);
  }

  /** Runs `fn` while nobody else reads or writes. */
  withWrite<T>(fn: Work<T>, options?: LockOptions): Promise<T> {
    if (!this.#isWithin(READ, options)) return this.#writers.withLock(this.#name, fn, options);
    return Promise.reject(
      new TypeError(
        `"within" is a read lock on ${quote(this.#name)}, so this write would wait for itself. ` +
          "Take the write lock in the outer call.",
      ),
    );
  }

  #isWithin(kind: Kind, options: LockOptions | undefined): boolean {
    const claim = LockHandle.leaseOf(options?.within)?.claim;
    return claim?.kind === kind.name && claim.names[0] === this.#name;
  }
}
