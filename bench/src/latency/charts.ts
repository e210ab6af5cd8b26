import { percentileNames } from "../load/distribution.js";
import type { Chart } from "../report/report.js";
import { groupBy } from "../support/lists.js";
import type { Labels } from "./labels.js";
import type { Result } from "./measure.js";

const seriesBy = (
  results: Result[],
  labelOf: (result: Result) => string,
  pointsOf: (result: Result) => Chart["series"][number]["points"],
) =>
  [...groupBy(results, labelOf)].map(([label, group]) => ({
    label,
    points: group.flatMap(pointsOf),
  }));

export function latencyCharts(results: Result[], label: Labels): Chart[] {
  const ours = results.filter(({ role }) => role === "quorate");
  const mostNodes = Math.max(...results.map(({ nodes }) => nodes));
  const chartsBy = (
    some: Result[],
    titleOf: (result: Result) => string,
    draw: (group: Result[]) => Omit<Chart, "title">,
    worthwhile = (_: Result[]) => true,
  ) =>
    [...groupBy(some, titleOf)]
      .filter(([, group]) => worthwhile(group))
      .map(([title, group]) => ({ title, ...draw(group) }));
  const differIn = (key: keyof Result) => (group: Result[]) =>
    new Set(group.map((result) => result[key])).size > 1;

  return [
    ...chartsBy(
      results.filter(({ timeline }) => timeline),
      (result) => `p99 over time: ${label.of(result, "workload", "nodes", "load")}`,
      (group) => ({
        kind: "line",
        xTitle: "seconds (a gap: no cycle that started then was completed)",
        yTitle: "ms",
        logY: true,
        series: seriesBy(group, label.contender, ({ timeline = [] }) =>
          timeline.map(({ fromMs, p99 }) => ({ x: fromMs / 1000, y: p99 })),
        ),
      }),
    ),
    ...chartsBy(
      ours,
      (result) => `Latency: ${label.of(result, "contender", "workload", "load")}`,
      (group) => ({
        kind: "line",
        xTitle: "percentile of the whole cycle",
        yTitle: "ms",
        logY: true,
        series: seriesBy(group, label.nodes, ({ cycle }) =>
          percentileNames.map((x) => ({ x, y: cycle[x] })),
        ),
      }),
    ),
    ...chartsBy(
      ours,
      (result) => `Throughput against callers: ${result.workload}`,
      (group) => ({
        kind: "line",
        xTitle: "callers",
        yTitle: "cycles per second",
        logX: true,
        series: seriesBy(
          group,
          (result) => label.of(result, "contender", "nodes"),
          ({ callers, throughput }) => [{ x: callers, y: throughput }],
        ),
      }),
      differIn("callers"),
    ),
    ...chartsBy(
      results.filter(({ nodes }) => nodes === mostNodes),
      (result) => `Side by side: ${label.of(result, "workload", "nodes")}`,
      (group) => ({
        kind: "bar",
        xTitle: "",
        yTitle: "cycles per second",
        series: seriesBy(group, label.load, ({ contender, throughput }) => [
          { x: contender, y: throughput },
        ]),
      }),
      differIn("contender"),
    ),
  ];
}
