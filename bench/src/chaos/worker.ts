import { setTimeout as sleep } from "node:timers/promises";
import { type Lock, Redlock } from "@quorate/core";
import { FencedRedlock } from "@quorate/fencing";
import { nameOf } from "../support/errors.js";
import { times } from "../support/lists.js";
import { serve } from "../support/worker.js";
import { since } from "./clock.js";
import type { Hold } from "./history.js";
import { type Random, seeded } from "./random.js";
import { TTL } from "./schedule.js";

const NAMES = ["a", "b", "c", "d"];
const CALLERS = 4;

let redlock: Redlock;

/** Works until the time is up or the lock is lost, and gives the last moment it was seen held. */
async function work(lock: Lock, ms: number, now: () => number): Promise<number | undefined> {
  const end = now() + ms;
  let lastSeen: number | undefined;
  // The clock comes first: a pause between the two reads can then only shorten the interval.
  for (let moment = now(); lock.held; moment = now()) {
    lastSeen = moment;
    if (moment >= end) break;
    await sleep(1);
  }
  return lastSeen;
}

const api = serve({
  async open(urls: string[]) {
    redlock = new Redlock(urls, { ttl: TTL, maxTtl: TTL, wait: 2 * TTL });
    await redlock.ready();
  },

  async contend(worker: number, seed: number, origin: bigint, runMs: number) {
    const fenced = new FencedRedlock(redlock);
    const now = () => since(origin);
    const history: Hold[] = [];
    const errors: Record<string, number> = {};
    let lost = 0;

    async function takeTurn(random: Random): Promise<void> {
      const name = random.pick(NAMES) ?? "a";
      const options = { renew: random.chance(0.7) };
      // A few outstay the lease, to be renewed or to lose the lock.
      const ms = random.chance(0.003) ? random.between(TTL, 2 * TTL) : random.between(0, 3);
      const locker = random.chance(0.5) ? fenced : redlock;
      const lock = await (random.chance(0.8)
        ? locker.acquire(name, options)
        : locker.tryAcquire(name, options));
      if (!lock) return;
      const from = now();
      const token = "token" in lock ? Number(lock.token) : undefined;
      history.push({ name, worker, from, token, until: await work(lock, ms, now) });
      if (!lock.held) lost++;
      await lock.release();
    }

    await Promise.all(
      times(CALLERS, async (caller) => {
        const random = seeded(`worker ${seed} ${worker} ${caller}`);
        while (now() < runMs) {
          await takeTurn(random).catch((error) => {
            errors[nameOf(error)] = (errors[nameOf(error)] ?? 0) + 1;
          });
          await sleep(random.between(0, 5));
        }
      }),
    );
    return { history, errors, lost };
  },
});

export type ChaosApi = typeof api;
