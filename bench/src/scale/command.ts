import type { Command } from "commander";
import { durationOption, nodesOption, reportWith } from "../cli/command.js";
import { choice, count, list } from "../cli/values.js";
import { figure, whole } from "../report/format.js";
import { showProgress } from "../report/progress.js";
import { type Report, table } from "../report/report.js";
import { messageOf } from "../support/errors.js";
import { interrupted, Scope } from "../support/interrupt.js";
import { keysOf } from "../support/lists.js";
import { ownNodes } from "../support/nodes.js";
import { startWorker } from "../support/worker.js";
import { type CheckName, checks } from "./checks.js";
import type { Findings } from "./tools.js";
import type { ScaleApi } from "./worker.js";

interface ScaleOptions {
  nodes: number;
  duration: number;
  count?: number;
}

export function addScale(program: Command): void {
  const all = keysOf(checks);
  const help = all.map(
    (name) => `\n  ${name.padEnd(11)}${checks[name].about} (${whole(checks[name].count)})`,
  );
  const command = program
    .command("scale")
    .description("memory, bursts and renewal at large sizes, with default options")
    .argument("[checks...]", "which to run (default: all)", (text, earlier: CheckName[] = []) => [
      ...new Set([...earlier, ...list(choice(all))(text)]),
    ])
    .addOption(nodesOption(1))
    .addOption(durationOption("how long the renewing locks are held", 30))
    .option("--count <n>", "the size, in place of each check's own", count(1, 10_000_000))
    .addHelpText("after", `\nChecks, with their sizes:${help.join("")}`);

  reportWith(command, (options: ScaleOptions) => {
    const named: CheckName[] = command.processedArgs[0];
    return runScale(named.length > 0 ? named : all, options);
  });
}

async function runScale(names: CheckName[], options: ScaleOptions): Promise<Report> {
  await using outer = new Scope();
  const progress = showProgress(outer, names.length);
  const results: Record<string, Findings> = {};
  const notes: string[] = [];
  const tables = [];
  let server = "unknown";

  for (const name of names) {
    progress.begin(name);
    await using scope = new Scope();
    const own = await ownNodes(scope, options.nodes);
    server = own.server;
    const worker = scope.use(startWorker<ScaleApi>(new URL("./worker.js", import.meta.url)));
    const { about, count } = checks[name];
    // With every check to run, one size cannot suit both a million cycles and a few crashes.
    const size = name === "successor" && names.length > 1 ? count : (options.count ?? count);
    try {
      const findings = await worker.call("run", name, {
        urls: own.nodes.urls,
        prefix: "lock:",
        count: size,
        duration: options.duration,
      });
      results[name] = findings;
      tables.push(
        table(`${name}: ${about}`, Object.entries(findings), {
          figure: ([label]) => label,
          value: ([, value]) => (Math.abs(value) < 100 ? figure(value) : whole(value)),
        }),
      );
    } catch (error) {
      interrupted.throwIfAborted();
      notes.push(`FAILED: ${name}: ${messageOf(error)}`);
    }
  }
  return { title: "quorate-bench scale", server, tables, notes, results, failed: notes.length > 0 };
}
