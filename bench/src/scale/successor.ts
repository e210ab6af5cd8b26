import { startClient } from "../load/team.js";
import { Scope } from "../support/interrupt.js";
import { median } from "../support/lists.js";
import { probeAll } from "../support/nodes.js";
import type { Probe } from "../support/probe.js";
import { type Findings, nameAt, type Trial } from "./tools.js";

const TTL = 1500;

export async function successorDelay({ redlock, urls, prefix, count }: Trial): Promise<Findings> {
  await using scope = new Scope();
  const probes = await probeAll(scope, urls);
  const delays: number[] = [];
  for (let index = 0; index < count; index++) {
    const name = nameAt(index);
    const holder = await startClient(scope, "quorate", { urls, prefix, ttl: TTL });
    await holder.call("ready");
    const { outcome } = await holder.call("attempt", name);
    if (outcome !== "granted") throw new Error("the holder that was to crash got no lock");
    const [end] = await Promise.all([leaseEnd(probes, prefix + name), holder.stop()]);
    const lock = await redlock.acquire(name);
    delays.push(performance.now() - end);
    await lock.release();
  }
  return {
    crashes: count,
    "median ms from lease end to successor": median(delays),
    "longest ms from lease end to successor": Math.max(...delays),
  };
}

/** When a majority will be without the key. It errs early, so against quorate. */
async function leaseEnd(probes: Probe[], key: string): Promise<number> {
  const asked = performance.now();
  const left = await Promise.all(probes.map(({ client }) => client.pTTL(key)));
  return asked + Math.max(0, left.sort((a, b) => a - b)[left.length >> 1] ?? 0);
}
