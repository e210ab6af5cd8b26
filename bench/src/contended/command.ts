import { duration } from "@quorate/cli/text";
import { type Command, Option } from "commander";
import {
  addContenderOptions,
  durationOption,
  MOST_CALLERS,
  nodesOption,
  processesOption,
  reportWith,
} from "../cli/command.js";
import { choice, counts, list } from "../cli/values.js";
import { type ContendedOptions, measureContended } from "./measure.js";
import { contendedReport } from "./report.js";

export function addContended(program: Command): void {
  const command = program
    .command("contended")
    .description("many callers that wait for one name: how long each waits, and throughput")
    .addOption(nodesOption(1))
    .addOption(processesOption(4))
    .addOption(
      new Option("--callers <list>", "callers per process")
        .argParser(counts(1, MOST_CALLERS))
        .default([8], "8"),
    )
    .addOption(
      new Option(
        "--waiters <list>",
        "callers in all, rounded up to share them between the processes",
      )
        .argParser(counts(1, MOST_CALLERS))
        .conflicts("callers"),
    )
    .addOption(durationOption("measuring time per row", 4))
    .addOption(
      new Option("--retry-delays <list>", "each peer runs once at each")
        .argParser(list(duration(1, 10_000)))
        .default([1, 5, 20, 50], "1ms,5ms,20ms,50ms"),
    )
    .option("--fault <kind>", "freeze: run quorate again with one node frozen", choice(["freeze"]));

  reportWith(addContenderOptions(command), async (options: ContendedOptions) =>
    contendedReport(options, await measureContended(options)),
  );
}
