import type { Lock, Redlock } from "@quorate/core";
import { Acquirer, engineOf, type Lease, LockHandle } from "@quorate/core/internal";
import { FencedClaim } from "./claim.js";
import { TokenSource } from "./tokens.js";

export interface FencedLock extends Lock {
  /** A safe integer, higher than that of every earlier holder of these names. */
  readonly token: number;
}

class FencedHandle extends LockHandle implements FencedLock {
  readonly token: number;

  constructor(lease: Lease) {
    const { claim } = lease;
    if (!(claim instanceof FencedClaim)) {
      throw new TypeError('"within" has no token. Take the outer lock from the FencedRedlock too.');
    }
    super(lease);
    this.token = claim.token;
  }
}

/** A Redlock's acquiring calls, giving locks that carry a fencing token. */
export class FencedRedlock extends Acquirer<FencedLock> {
  constructor(redlock: Redlock) {
    const engine = engineOf(redlock);
    const tokens = new TokenSource(() => engine.runtime.wallNow());
    super(engine, { claim: (plain) => new FencedClaim(plain, tokens), handle: FencedHandle });
  }
}
