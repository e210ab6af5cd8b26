import { figure, percent, plural } from "../report/format.js";
import { times } from "../support/lists.js";
import type { Result } from "./measure.js";

const BAR_WIDTH = 16;
const COLUMN_WIDTH = BAR_WIDTH + 7;
const RAREST_SHOWN = 0.002;
const LEVELS = "▁▂▃▄▅▆▇█";

/** A histogram for each number of nodes, side by side. */
export function drawHistograms(title: string, results: Result[]): string {
  const bounds = results.flatMap(({ histogram, cycles }) =>
    histogram.filter((bin) => bin.cycles >= cycles * RAREST_SHOWN).map(({ underMs }) => underMs),
  );
  const least = Math.min(...bounds);
  const lines = times(Math.round(Math.log2(Math.max(...bounds) / least)) + 1, (step) => {
    const bound = least * 2 ** step;
    const bars = results.map(({ histogram, cycles }) => {
      const share = (histogram.find(({ underMs }) => underMs === bound)?.cycles ?? 0) / cycles;
      return share >= RAREST_SHOWN
        ? `${"█".repeat(Math.round(share * BAR_WIDTH)) || "▏"} ${share < 0.01 ? "<1%" : percent(share)}`
        : "";
    });
    return line(`< ${figure(bound)} ms`, bars);
  });
  return [
    title,
    line(
      "",
      results.map(({ nodes }) => plural(nodes, "node")),
    ),
    ...lines,
  ].join("\n");
}

const line = (label: string, cells: string[]) =>
  `${label.padStart(12)}  ${cells.map((cell) => cell.padEnd(COLUMN_WIDTH)).join("")}`.trimEnd();

/** One line per result, all on one logarithmic scale. */
export function drawTimelines(results: Result[], labelOf: (result: Result) => string): string {
  const values = results
    .flatMap(({ timeline = [] }) => timeline.map(({ p99 }) => p99))
    .filter(Boolean);
  const least = Math.min(...values);
  const most = Math.max(least * 8, ...values);
  const level = (ms: number) =>
    Math.round((Math.log(ms / least) / Math.log(most / least)) * (LEVELS.length - 1));
  const lines = results.map((result) => {
    const marks = result.timeline?.map(({ p99, failed }) =>
      failed ? "!" : (LEVELS[level(p99)] ?? " "),
    );
    return `${marks?.join("")}  ${labelOf(result)}`;
  });
  return [
    `p99 over time, from ${figure(least)} to ${figure(most)} ms on a log scale ("!": a failure; blank: no call started)`,
    ...lines,
  ].join("\n");
}
