import type { Break } from "./scenario/breaks.js";
import type { Failure, Simulator } from "./simulator.js";

/** One seed in this many runs twice, and must take the same course. */
const REPEAT_EVERY = 100;

export interface Range {
  readonly from: number;
  readonly count: number;
  readonly broken?: Break | undefined;
}

export class Summary {
  seeds = 0;
  simulatedMs = 0;
  readonly counts: Record<string, number> = {};
  readonly failures: Failure[] = [];

  add({ seeds, simulatedMs, counts, failures }: Omit<Summary, "add">): void {
    this.seeds += seeds;
    this.simulatedMs += simulatedMs;
    this.failures.push(...failures);
    for (const [event, count] of Object.entries(counts)) {
      this.counts[event] = (this.counts[event] ?? 0) + count;
    }
  }
}

export async function runRange(simulator: Simulator, range: Range): Promise<Summary> {
  const { from, count, broken } = range;
  const summary = new Summary();
  for (let seed = from; seed < from + count; seed++) {
    let { failure, fingerprint, counts, simulatedMs } = await simulator.run(seed, { broken });
    if (seed % REPEAT_EVERY === 0) {
      const again = await simulator.run(seed, { broken });
      if (again.fingerprint !== fingerprint) {
        failure ??= { seed, invariant: "determinism", message: "a second run took another course" };
      }
    }
    summary.add({ seeds: 1, simulatedMs, counts, failures: failure ? [failure] : [] });
  }
  return summary;
}
