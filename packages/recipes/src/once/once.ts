import type { Lock, LockOptions, Redlock } from "@quorate/core";
import {
  type Call,
  checkFunction,
  checkMs,
  checkName,
  checkOptions,
  engineOf,
  LockHandle,
  Round,
  readTerms,
} from "@quorate/core/internal";
import type { Work } from "../leases.js";
import { DAY_MS, LONGEST_MS } from "../limits.js";
import { OnceClaim } from "./claim.js";

const RETRY_MS = 100;
/** A copy ends a little later than its source, so copying to the last would never let it end. */
const WORTH_COPYING_MS = 5000;
const MANNER = { scoped: true, trying: true };
const KNOWN = ["remember", "ttl", "wait", "signal", "maxHold", "label"];

export interface OnceOptions
  extends Pick<LockOptions, "ttl" | "wait" | "signal" | "maxHold" | "label"> {
  /** How long a success is remembered, in ms. Default: one day. */
  remember?: number | undefined;
}

export type OnceResult<T> = { status: "ran"; value: T } | { status: "done" | "running" };

/**
 * Runs `fn` unless it has succeeded under this id, or is running now. Success is written to a
 * majority before the lock is released, so the next caller's majority includes a node that knows.
 */
export async function once<T>(
  redlock: Redlock,
  id: string,
  fn: Work<T>,
  options: OnceOptions = {},
): Promise<OnceResult<T>> {
  const engine = engineOf(redlock);
  const claim = new OnceClaim(checkName(id, "id"));
  checkFunction("fn", fn);
  checkOptions(options, KNOWN);
  const { remember = DAY_MS, ...lockOptions } = options;
  const rememberMs = checkMs("remember", remember, 1, LONGEST_MS);
  const terms = readTerms(engine.settings, MANNER, lockOptions);
  let ran = false;
  const run = async (lock: Lock) => {
    if (claim.doneForMs > 0) return undefined;
    const value = await fn(lock);
    ran = true;
    await writeToMajority(redlock, claim.markDone(rememberMs), lock, terms.ttl);
    return value;
  };
  const value = await engine.run(claim, terms, LockHandle, run, undefined);
  if (ran) return { status: "ran", value: value as T };
  const { quorum } = engine;
  // Nodes that restarted learn of it again.
  if (claim.doneForMs > WORTH_COPYING_MS) quorum.cleanUp(claim.copyDone(), quorum.nodes);
  return { status: claim.doneForMs > 0 ? "done" : "running" };
}

/** Tries for one lease at most. If the lock is lost meanwhile, its caller reports that. */
async function writeToMajority(redlock: Redlock, call: Call, lock: Lock, ttl: number) {
  const { quorum, runtime } = engineOf(redlock);
  const deadline = runtime.now() + ttl;
  for (;;) {
    const round = await new Promise<Round>((decided) =>
      new Round(quorum, call, { decided }).send(),
    );
    if (round.verdict === "won" || !lock.held) return;
    if (runtime.now() >= deadline) throw quorum.health.outage(lock.names, round.answers);
    await new Promise<void>((resolve) => runtime.setTimeout(resolve, RETRY_MS));
  }
}
