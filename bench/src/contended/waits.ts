import { Distribution } from "../load/distribution.js";
import { FAILED, type Samples, UNANSWERED } from "../load/drive.js";

/**
 * Grants between `fromMs` and `untilMs`, and the waits that ended after `fromMs`. A caller that
 * never got the lock counts with its wait so far: leaving it out would reward starvation.
 */
export function summariseWaits(round: readonly Samples[], fromMs: number, untilMs: number) {
  const waits = new Distribution();
  let grants = 0;
  let stillWaiting = 0;
  let failed = 0;

  for (const { starts, begins, totals, elapsed } of round) {
    starts.forEach((start, index) => {
      const wait = begins[index] ?? UNANSWERED;
      if (totals[index] === FAILED) {
        failed++;
      } else if (wait === UNANSWERED) {
        stillWaiting++;
        waits.record(elapsed - start);
      } else if (start + wait >= fromMs) {
        waits.record(wait);
        if (start + wait < untilMs) grants++;
      }
    });
  }

  return {
    throughput: (grants * 1000) / (untilMs - fromMs),
    wait: waits.percentiles,
    stillWaiting,
    failed,
    firstError: round.find(({ firstError }) => firstError)?.firstError,
  };
}
