import type { TestNode } from "@quorate/testkit";
import { Distribution } from "../load/distribution.js";
import type { Samples } from "../load/drive.js";
import { pause } from "../support/interrupt.js";
import { times } from "../support/lists.js";

/** Each strikes a third of the way through the run. */
export const faults = {
  freeze: {
    outcome: "frozen for the middle third",
    async strike(node: TestNode, thirdMs: number) {
      node.freeze();
      await pause(thirdMs);
      node.thaw();
    },
  },
  kill: { outcome: "dead after the first third", strike: (node: TestNode) => node.kill() },
  restart: {
    outcome: "restarted empty after the first third",
    strike: (node: TestNode) => node.restart(),
  },
};

export type FaultKind = keyof typeof faults;

export async function strikeMidRun(
  kind: FaultKind,
  nodes: TestNode[],
  runMs: number,
): Promise<void> {
  await pause(runMs / 3);
  await Promise.all(nodes.map((node) => faults[kind].strike(node, runMs / 3)));
}

export type Slice = ReturnType<typeof timeline>[number];

/** The run in equal slices. A cycle belongs to the slice in which it started. */
export function timeline(round: readonly Samples[], runMs: number, count: number) {
  const slices = times(count, () => ({ cycles: new Distribution(), failed: 0 }));
  const sliceMs = runMs / count;
  for (const { starts, totals } of round) {
    totals.forEach((total, index) => {
      const slice = slices[Math.min(count - 1, Math.floor((starts[index] ?? 0) / sliceMs))];
      if (!slice) return;
      if (total < 0) slice.failed++;
      else slice.cycles.record(total);
    });
  }
  return slices.map(({ cycles, failed }, index) => ({
    fromMs: index * sliceMs,
    throughput: (cycles.count * 1000) / sliceMs,
    failed,
    ...cycles.percentiles,
  }));
}
