import { lowest } from "../support/lists.js";
import type { Result } from "./measure.js";

type Key = "contender" | "workload" | "nodes" | "callers";
const KEYS: Key[] = ["contender", "workload", "nodes", "callers"];

/** The results that differ from this one in nothing but `key`. */
const alike = (results: Result[], result: Result, key: Key) =>
  results.filter((other) => KEYS.every((field) => field === key || other[field] === result[field]));

/** Each picks the result that one of quorate's is compared with. */
const baselines: Record<string, (results: Result[], result: Result) => Result | undefined> = {
  "one node": (results, result) => alike(results, result, "nodes").find(({ nodes }) => nodes === 1),
  "the fastest peer": (results, result) =>
    lowest(
      alike(results, result, "contender").filter(({ role }) => role === "peer"),
      // An open loop, which has no callers, gives every peer the same throughput.
      ({ callers, throughput, cycle }) => (callers > 0 ? -throughput : cycle.p50 || Infinity),
    ),
  "the plain cycle": (results, result) =>
    alike(results, result, "workload").find(({ workload }) => workload === "cycle"),
  "nodes given as URLs": (results, result) =>
    alike(results, result, "contender").find(({ contender }) => contender === "quorate"),
};

/** Each ratio is quorate's figure over the baseline's. */
export function compare(results: Result[]) {
  const ours = results.filter(({ role }) => role === "quorate");
  return Object.entries(baselines).flatMap(([against, pick]) =>
    ours.flatMap((result) => {
      const base = pick(results, result);
      if (!base || base === result) return [];
      const { contender, workload, nodes, callers, redisCpuPerCycle: cpu } = result;
      // Failed cycles have no latency, so a ratio would flatter the side that failed.
      const fair = result.failed === 0 && base.failed === 0;
      const latency = (at: "p50" | "p99") =>
        fair ? result.cycle[at] / base.cycle[at] : Number.NaN;
      return {
        against,
        contender,
        workload,
        nodes,
        callers,
        peer: base.role === "peer" ? base.contender : undefined,
        throughput: result.throughput / base.throughput,
        p50: latency("p50"),
        p99: latency("p99"),
        redisCpu: cpu && base.redisCpuPerCycle && cpu / base.redisCpuPerCycle,
      };
    }),
  );
}
