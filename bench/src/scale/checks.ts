import { setTimeout as sleep } from "node:timers/promises";
import { type Lock, QuorumUnavailableError } from "@quorate/core";
import { FencedRedlock } from "@quorate/fencing";
import { Scope } from "../support/interrupt.js";
import { sum, times } from "../support/lists.js";
import { probeAll } from "../support/nodes.js";
import type { Probe } from "../support/probe.js";
import { successorDelay } from "./successor.js";
import { cycle, type Findings, forEach, liveBytes, nameAt, type Trial } from "./tools.js";

interface Check {
  about: string;
  count: number;
  run(trial: Trial): Promise<Findings>;
}

const WARM_UP_CYCLES = 5000;

async function holdMany({ redlock, count }: Trial): Promise<Lock[]> {
  const locks: Lock[] = [];
  await forEach(0, count, async (index) => locks.push(await redlock.acquire(nameAt(index))));
  return locks;
}

export const checks = {
  heap: {
    about: "the client's memory over many cycles",
    count: 1_000_000,
    async run({ redlock, count }) {
      const readings: number[] = [];
      for (let tenth = 0; tenth < 10; tenth++) {
        const [from, until] = [
          Math.floor((count * tenth) / 10),
          Math.floor((count * (tenth + 1)) / 10),
        ];
        await forEach(from, until, (index) => cycle(redlock, index));
        readings.push(liveBytes());
      }
      const [first = 0, last = 0] = [readings[0], readings.at(-1)];
      return {
        cycles: count,
        "KB after the first tenth": first / 1000,
        "KB at most": Math.max(...readings) / 1000,
        "KB at the end": last / 1000,
        "bytes gained per cycle": (last - first) / (count * 0.9),
      };
    },
  },
  held: {
    about: "the client's memory for each held, renewing lock",
    count: 100_000,
    async run(trial) {
      await forEach(0, WARM_UP_CYCLES, (index) => cycle(trial.redlock, index));
      const before = liveBytes();
      const locks = await holdMany(trial);
      const bytes = liveBytes() - before;
      return {
        "locks held": locks.filter(({ held }) => held).length,
        "bytes per lock": bytes / locks.length,
      };
    },
  },
  burst: {
    about: "acquires that all start in one tick, on healthy nodes",
    count: 100_000,
    async run({ redlock, count }) {
      const findings: Findings = {};
      // acquire retries an outage, which would hide a false one that tryAcquire throws.
      for (const call of ["acquire", "tryAcquire"] as const) {
        const start = performance.now();
        const outcomes = await Promise.allSettled(
          times(count, (index) => redlock[call](call + nameAt(index))),
        );
        findings[`${call}: ms for the burst`] = performance.now() - start;
        const locks = outcomes.flatMap(
          (outcome) => (outcome.status === "fulfilled" && outcome.value) || [],
        );
        const outages = outcomes.filter(
          (outcome) =>
            outcome.status === "rejected" && outcome.reason instanceof QuorumUnavailableError,
        ).length;
        findings[`${call}: granted`] = locks.length;
        findings[`${call}: false outages`] = outages;
        findings[`${call}: other failures`] = count - locks.length - outages;
        await Promise.all(locks.map((lock) => lock.release()));
      }
      return findings;
    },
  },
  renewal: {
    about: "locks that renew themselves for --duration",
    count: 100_000,
    async run(trial) {
      const locks = await holdMany(trial);
      const before = process.cpuUsage();
      await sleep(trial.duration);
      const { user, system } = process.cpuUsage(before);
      let confirmed = 0;
      // Loss is final, and a release says whether a majority still had the lock.
      await forEach(
        0,
        locks.length,
        async (index) => (await locks[index]?.release()) && confirmed++,
      );
      return {
        locks: locks.length,
        seconds: trial.duration / 1000,
        "client CPU, % of a core": (user + system) / 10 / trial.duration,
        lost: locks.length - confirmed,
      };
    },
  },
  fenced: {
    about: "what distinct fenced names leave on a node",
    count: 1_000_000,
    async run({ redlock, urls, prefix, count }) {
      const fenced = new FencedRedlock(redlock);
      await forEach(0, count, (index) => cycle(fenced, index));
      await redlock.close();
      await using scope = new Scope();
      const sizes = await Promise.all(
        (await probeAll(scope, urls)).map((probe) => keySizes(probe, prefix)),
      );
      return {
        names: count,
        "keys left on the fullest node": Math.max(...sizes.map(({ length }) => length)),
        "bytes left on the fullest node": Math.max(...sizes.map(sum)),
      };
    },
  },
  successor: {
    about: "how soon a waiter follows a holder that was killed",
    count: 5,
    run: successorDelay,
  },
} satisfies Record<string, Check>;

export type CheckName = keyof typeof checks;

async function keySizes({ client, keys }: Probe, prefix: string): Promise<number[]> {
  const sizes: number[] = [];
  for await (const page of keys(prefix)) {
    const usage = await Promise.all(
      page.map((key) => client.sendCommand(["MEMORY", "USAGE", key, "SAMPLES", "0"])),
    );
    sizes.push(...usage.map(Number));
  }
  return sizes;
}
