import { printable, printableLines } from "./text.js";

export const toJson = (value: unknown) =>
  printable(JSON.stringify(value, (_, field) => field ?? null));

export function print(text: string): void {
  process.stdout.write(`${printableLines(text)}\n`);
}

/** Rows are laid out this many at a time, because the layout's time grows with their square. */
const ROWS_PER_TABLE = 200;

export async function printTable(head: string[], rows: readonly string[][]): Promise<void> {
  const { default: Table } = await import("cli-table3");
  for (let start = 0; start < rows.length; start += ROWS_PER_TABLE) {
    const table = new Table({ head, style: { head: [], border: [], compact: true } });
    table.push(...rows.slice(start, start + ROWS_PER_TABLE).map((row) => row.map(printable)));
    print(table.toString());
  }
}
