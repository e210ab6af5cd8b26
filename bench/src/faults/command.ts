import type { Command } from "commander";
import { addContenderOptions, durationOption, reportWith } from "../cli/command.js";
import { type Choice, chooseContenders } from "../contenders/choose.js";
import { figure, ratio, whole } from "../report/format.js";
import { showProgress } from "../report/progress.js";
import { type Report, table } from "../report/report.js";
import { Scope } from "../support/interrupt.js";
import { CALLERS, withMinorityDown } from "./minority.js";
import { HANG_MS, play } from "./play.js";
import { scenarios, type Verdict } from "./scenarios.js";

interface Row extends Verdict {
  fault: string;
  rightOutcome: string;
  contender: string;
  role: string;
}

const DOWN = { freeze: "frozen", kill: "dead" } as const;

export function addFaults(program: Command): void {
  const command = program
    .command("faults")
    .description("what each library does when nodes freeze, die, lag, restart or evict")
    .addOption(durationOption("measuring time for each p99", 2));
  reportWith(addContenderOptions(command), runFaults);
}

async function runFaults(options: Choice & { duration: number }): Promise<Report> {
  // A library's variants differ in speed alone, so each runs once unless it is asked for by name.
  const contenders = chooseContenders(
    options,
    ({ role, cluster }) => role !== "floor" && !cluster,
  ).filter(({ name }) => options.only || !name.includes("+"));
  await using scope = new Scope();
  const progress = showProgress(scope, contenders.length * (scenarios.length + 2));

  const verdicts: Row[] = [];
  for (const scenario of scenarios) {
    for (const { name, role } of contenders) {
      const { fault, rightOutcome } = scenario;
      progress.begin(`${name}: ${fault}`);
      verdicts.push({
        fault,
        rightOutcome,
        contender: name,
        role,
        ...(await play(scenario, name)),
      });
    }
  }

  const minority = [];
  for (const { name } of contenders) {
    for (const how of ["freeze", "kill"] as const) {
      progress.begin(`${name}: p99 with 2 of 5 ${DOWN[how]}`);
      minority.push(await withMinorityDown(name, how, options.duration));
    }
  }

  const [first] = contenders;
  const scores = contenders.map(({ name }) => {
    const passes = verdicts.filter(({ contender, passed }) => contender === name && passed);
    return `${name} ${passes.length}`;
  });
  return {
    title: "quorate-bench faults",
    server: minority[0]?.server ?? "unknown",
    tables: [
      table("One try under each fault", verdicts, {
        "fault, and the right outcome": ({ fault, rightOutcome, contender }) =>
          contender === first?.name ? `${fault}:\n  ${rightOutcome}` : "",
        contender: ({ contender }) => contender,
        verdict: ({ passed }) => (passed ? "right" : "WRONG"),
        "what happened": ({ seen }) => seen,
      }),
      table(`Acquire and release by ${CALLERS} callers with 2 of 5 nodes down, in ms`, minority, {
        contender: ({ contender }) => contender,
        "2 nodes": ({ how }) => DOWN[how],
        "healthy p99": ({ healthy }) => figure(healthy.cycle.p99),
        p99: ({ degraded }) => figure(degraded.cycle.p99),
        ratio: ({ p99Ratio }) => ratio(p99Ratio),
        max: ({ degraded }) => figure(degraded.cycle.max),
        "cycles/s": ({ degraded }) => whole(degraded.throughput),
        "failed or hung": ({ degraded }) => whole(degraded.failed),
      }),
    ],
    notes: [
      `Right, of ${scenarios.length}: ${scores.join(", ")}.`,
      `Retries are off, and other settings at their defaults. A hang is no answer in ${HANG_MS / 1000} s.`,
    ],
    results: { verdicts, minority },
    failed: verdicts.some(({ role, passed }) => role === "quorate" && !passed),
  };
}
