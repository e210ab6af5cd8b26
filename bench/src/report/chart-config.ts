import type { Chart } from "./report.js";

const COLOURS = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#d55e00",
  "#cc79a7",
  "#56b4e9",
  "#555555",
  "#8c6d31",
];

/** Runs in the page: a logarithmic axis is marked at 1, 2, 5, 10 and so on. */
export const CHART_DEFAULTS = `
const { logarithmic } = Chart.defaults.scales;
logarithmic.ticks.callback = (value) => value.toLocaleString("en");
logarithmic.afterBuildTicks = (axis) => {
  axis.ticks = [];
  for (let power = -3; power < 7; power++) {
    for (const step of [1, 2, 5]) {
      const value = Number(step + "e" + power);
      if (value >= axis.min && value <= axis.max) axis.ticks.push({ value });
    }
  }
};`;

function axis(text: string, values: (number | string)[], log = false) {
  const title = { display: true, text };
  const numbers = values.filter((value) => typeof value === "number");
  if (numbers.length < values.length)
    return { title, type: "category", ticks: { autoSkip: false } };
  if (!log) return { title, type: "linear", beginAtZero: true };
  const min = 10 ** Math.floor(Math.log10(Math.min(...numbers.filter(Boolean))));
  return { title, type: "logarithmic", min };
}

/** The chart in chart.js's terms. Bars lie down, to leave room for long names. */
export function chartConfig({ title, kind, xTitle, yTitle, logX, logY, series }: Chart) {
  const all = series.flatMap(({ points }) => points);
  const x = axis(
    xTitle,
    all.map((point) => point.x),
    logX,
  );
  const y = axis(
    yTitle,
    all.map((point) => point.y),
    logY,
  );
  const isBar = kind === "bar";
  return {
    type: kind,
    data: {
      datasets: series.map(({ label, points }, index) => ({
        label,
        data: isBar ? points.map((point) => ({ x: point.y, y: point.x })) : points,
        borderColor: COLOURS[index % COLOURS.length],
        backgroundColor: COLOURS[index % COLOURS.length],
        borderDash: index < COLOURS.length ? [] : [6, 4],
        borderWidth: isBar ? 0 : 2,
        pointRadius: points.length > 20 ? 1.5 : 3,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isBar ? "y" : "x",
      plugins: {
        title: { display: true, text: title, font: { size: 14 } },
        legend: { position: "bottom", labels: { boxWidth: 12 } },
      },
      scales: isBar ? { x: y, y: x } : { x, y },
    },
  };
}
