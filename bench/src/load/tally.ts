import { median, sum } from "../support/lists.js";
import { Distribution, type Percentiles } from "./distribution.js";
import { FAILED, type Samples } from "./drive.js";

export interface Figures {
  cycles: number;
  /** Cycles that threw, were refused, or had not ended when the round was given up. */
  failed: number;
  firstError?: string;
  /** Cycles per second: the median of the rounds. */
  throughput: number;
  rounds: number[];
  /** From the slowest round to the fastest, as a share of the median. */
  spread: number;
  cycle: Percentiles;
  /** Only where a cycle has these two steps. */
  acquire?: Percentiles;
  release?: Percentiles;
  /** Cycles by the time they took; each bin ends at twice the one before. */
  histogram: { underMs: number; cycles: number }[];
}

/** Adds up the rounds of one measurement. */
export class Tally {
  readonly #cycle = new Distribution();
  readonly #acquire = new Distribution();
  readonly #release = new Distribution();
  readonly #bins: number[] = [];
  readonly #rounds: number[] = [];
  #failed = 0;
  #firstError: string | undefined;

  /** Takes the samples of each process that ran the round. */
  add(round: readonly Samples[]): this {
    this.#rounds.push(
      sum(round.map((samples) => (this.#record(samples) * 1000) / samples.elapsed)),
    );
    return this;
  }

  #record({ begins, totals, firstError }: Samples): number {
    const before = this.#cycle.count;
    totals.forEach((total, index) => {
      if (total < 0) {
        this.#failed++;
        this.#firstError ??= total === FAILED ? firstError : "no answer";
        return;
      }
      this.#cycle.record(total);
      const bin = 32 - Math.clz32(total * 1000);
      this.#bins[bin] = (this.#bins[bin] ?? 0) + 1;
      const begin = begins[index] ?? total;
      if (begin === total) return;
      this.#acquire.record(begin);
      this.#release.record(total - begin);
    });
    return this.#cycle.count - before;
  }

  get figures(): Figures {
    const rounds = this.#rounds;
    return {
      cycles: this.#cycle.count,
      failed: this.#failed,
      firstError: this.#firstError,
      throughput: median(rounds),
      rounds,
      spread: (Math.max(...rounds) - Math.min(...rounds)) / median(rounds),
      cycle: this.#cycle.percentiles,
      ...(this.#release.count > 0 && {
        acquire: this.#acquire.percentiles,
        release: this.#release.percentiles,
      }),
      histogram: this.#bins.flatMap((cycles, bin) => ({ underMs: 2 ** bin / 1000, cycles })),
    };
  }
}
