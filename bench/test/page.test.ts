import { expect, test } from "vitest";
import { drawPage } from "../src/report/page.js";
import { drawReport } from "../src/report/terminal.js";

const reportSaying = (text) => ({
  title: text,
  notes: [text],
  tables: [{ title: text, head: [text], rows: [[text]] }],
  charts: [{ title: text, kind: "bar", series: [{ label: text, points: [{ x: text, y: 1 }] }] }],
});

test("text stays text on the page, which loads nothing", () => {
  const text = "</script><img src=x>";
  const page = drawPage(reportSaying(text), { command: text, versions: { [text]: text } });
  expect(page).not.toContain("<img");
  expect(page).toContain("&#60;img src=x&#62;");
  expect(page.match(/<\/script>/g)).toHaveLength(2);
  expect(page).not.toMatch(/<script src|<link /);
});

test("text cannot steer the terminal", () => {
  expect(drawReport(reportSaying("\u001b[2J"), "")).not.toContain("\u001b");
});
