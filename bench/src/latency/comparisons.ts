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
      ({ throughput }) => -throughput,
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
      return {
        against,
        contender,
        workload,
        nodes,
        callers,
        peer: base.role === "peer" ? base.contender : undefined,
        throughput: result.throughput / base.throughput,
        p50: result.cycle.p50 / base.cycle.p50,
        p99: result.cycle.p99 / base.cycle.p99,
        redisCpu: cpu && base.redisCpuPerCycle && cpu / base.redisCpuPerCycle,
      };
    }),
  );
}
