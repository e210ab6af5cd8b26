import type { Redlock } from "@quorate/core";
import { times } from "../support/lists.js";

const CALLERS = 256;

export interface Trial {
  redlock: Redlock;
  urls: string[];
  prefix: string;
  count: number;
  duration: number;
}

/** Figures by their label, which names the unit. */
export type Findings = Record<string, number>;

export const nameAt = (index: number) => `order:${index}`;

/** Does the job for each index in [from, until), a few hundred at a time. */
export async function forEach(
  from: number,
  until: number,
  job: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = from;
  await Promise.all(
    times(CALLERS, async () => {
      while (next < until) await job(next++);
    }),
  );
}

export async function cycle(locker: Pick<Redlock, "acquire">, index: number): Promise<void> {
  await (await locker.acquire(nameAt(index))).release();
}

/** Live bytes, buffers included. */
export function liveBytes(): number {
  // The second collection frees the buffers that the first found dead.
  gc?.();
  gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
