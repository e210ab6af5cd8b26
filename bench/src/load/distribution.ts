import { createHistogram } from "node:perf_hooks";

export const percentileNames = ["p50", "p90", "p99", "p99.9", "max"] as const;

/** In ms; NaN when there were no samples. */
export type Percentiles = Record<(typeof percentileNames)[number], number>;

export class Distribution {
  readonly #nanoseconds = createHistogram({ highest: 2 ** 47 });

  record(ms: number): void {
    this.#nanoseconds.record(Math.max(1, Math.round(ms * 1e6)));
  }

  get count(): number {
    return this.#nanoseconds.count;
  }

  at(percentile: number): number {
    return this.count > 0 ? this.#nanoseconds.percentile(percentile) / 1e6 : Number.NaN;
  }

  get percentiles(): Percentiles {
    const at = (percentile: number) => this.at(percentile);
    return { p50: at(50), p90: at(90), p99: at(99), "p99.9": at(99.9), max: at(100) };
  }
}
