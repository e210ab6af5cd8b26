import { printableLines } from "@quorate/cli/text";
import CliTable from "cli-table3";
import type { Report, Table } from "./report.js";

const FIGURE = /^(-|-?[\d,.]+[x%]?|)$/;

function drawTable({ title, head, rows }: Table): string {
  const drawn = new CliTable({
    head,
    colAligns: head.map((_, column) =>
      rows.every((row) => FIGURE.test(row[column] ?? "")) ? "right" : "left",
    ),
    style: { head: [], border: [], compact: true },
  });
  drawn.push(...rows);
  return `${title}\n${drawn}`;
}

export function drawReport({ title, tables, sketches = [], notes = [] }: Report, footer: string) {
  const text = [title, ...tables.map(drawTable), ...sketches, [...notes, footer].join("\n")];
  // A server's error text ends up in the notes, and must not steer the terminal.
  return printableLines(text.join("\n\n"));
}
