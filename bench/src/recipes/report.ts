import { figure, percent, plural, ratio, whole } from "../report/format.js";
import { type Report, table } from "../report/report.js";
import { groupBy, lowest } from "../support/lists.js";
import { OURS } from "./cases.js";
import type { RecipeOptions, Result } from "./measure.js";

function compare(results: Result[]) {
  const rows = groupBy(results, ({ recipe, size, callers }) => `${recipe} ${size} ${callers}`);
  return [...rows.values()].flatMap((row) => {
    const ours = row.find(({ contender }) => contender === OURS);
    const others = row.filter((result) => result !== ours);
    const best = lowest(others, ({ throughput }) => -throughput);
    if (!ours || !best) return [];
    const { recipe, size, callers } = ours;
    const throughput = ours.throughput / best.throughput;
    const p99 = ours.cycle.p99 / best.cycle.p99;
    return { recipe, size, callers, against: best.contender, throughput, p99 };
  });
}

export function recipesReport({ nodes }: RecipeOptions, results: Result[]): Report {
  const comparisons = compare(results);
  const tables = [...groupBy(results, ({ recipe }) => recipe)].map(([recipe, rows]) =>
    table(recipe, rows, {
      workload: ({ size }) => size,
      callers: ({ callers }) => whole(callers),
      contender: ({ contender }) => contender,
      "calls/s": ({ throughput }) => whole(throughput),
      spread: ({ spread }) => percent(spread),
      "p50 ms": ({ cycle }) => figure(cycle.p50),
      "p99 ms": ({ cycle }) => figure(cycle.p99),
      failed: ({ failed }) => whole(failed),
    }),
  );
  const ratios = table("quorate against the fastest other contender", comparisons, {
    workload: ({ recipe, size }) => `${recipe}: ${size}`,
    callers: ({ callers }) => whole(callers),
    against: ({ against }) => against,
    throughput: ({ throughput }) => ratio(throughput),
    p99: ({ p99 }) => ratio(p99),
  });
  return {
    title: `quorate-bench recipes: one process, ${plural(nodes, "node")}`,
    server: results[0]?.server ?? "unknown",
    tables: comparisons.length > 0 ? [...tables, ratios] : tables,
    notes: [
      "A call takes and gives back at once. Cached values and counts are on the first node.",
      ...results
        .filter(({ failed }) => failed > 0)
        .map((row) => `${row.contender} (${row.size}) first failed with: ${row.firstError}`),
    ],
    results: { measurements: results, comparisons },
  };
}
