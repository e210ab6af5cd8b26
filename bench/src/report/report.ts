export interface Table {
  title: string;
  head: string[];
  rows: string[][];
}

export interface Chart {
  title: string;
  kind: "line" | "bar";
  xTitle: string;
  yTitle: string;
  logX?: boolean;
  logY?: boolean;
  series: { label: string; points: { x: number | string; y: number }[] }[];
}

/** What a command found, apart from how it is shown. */
export interface Report {
  title: string;
  /** The servers' version. */
  server: string;
  tables: Table[];
  /** Drawings in text, for the terminal alone. */
  sketches?: string[];
  /** For the page alone. */
  charts?: Chart[];
  notes?: string[];
  /** For the JSON file alone. */
  results: unknown;
  /** A promise of quorate's was broken, which makes the exit code 1. */
  failed?: boolean;
}

/** A table with one row per item. A column that is empty in every row is left out. */
export function table<T>(
  title: string,
  items: readonly T[],
  columns: Record<string, (item: T) => string | undefined>,
): Table {
  const shown = Object.entries(columns).filter(([, cell]) => items.some((item) => cell(item)));
  return {
    title,
    head: shown.map(([heading]) => heading),
    rows: items.map((item) => shown.map(([, cell]) => cell(item) ?? "")),
  };
}
