import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "../support/errors.js";
import { describeEnvironment } from "./environment.js";
import { drawPage } from "./page.js";
import type { Report } from "./report.js";
import { drawReport } from "./terminal.js";

export interface Outputs {
  json?: string;
  html?: string;
}

/** Finds out before the run whether its results can be kept, and changes no file. */
export function checkOutputs({ json, html }: Outputs): void {
  if (json && html && resolve(json) === resolve(html)) {
    throw new Error("--json and --html name the same file. Give each its own.");
  }
  for (const [flag, path] of Object.entries({ json, html })) {
    if (path === undefined) continue;
    if (path.startsWith("--")) throw new Error(`--${flag} needs a file name after it.`);
    const existed = existsSync(path);
    try {
      appendFileSync(path, "");
    } catch (error) {
      throw new Error(`--${flag} needs a file that can be written (${messageOf(error)}).`);
    }
    if (!existed) rmSync(path);
  }
}

export function publish(report: Report, { json, html }: Outputs): void {
  const environment = describeEnvironment(report.server);
  const { machine, server, versions } = environment;
  console.log(drawReport(report, `${machine}; Node ${versions.node}; ${server}`));
  if (json) {
    writeFileSync(
      json,
      `${JSON.stringify({ ...environment, results: report.results }, null, 2)}\n`,
    );
  }
  if (html) writeFileSync(html, drawPage(report, environment));
}
