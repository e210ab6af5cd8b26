import { createRequire } from "node:module";
import { Command } from "commander";
import { Failure } from "./failure.js";
import { inspect, list, release } from "./locks.js";
import { addRun } from "./run/command.js";
import { addSettings, type Settings } from "./settings.js";

export const program = new Command("quorate")
  .description("One lock across hosts, kept on independent Redis masters.")
  .version(createRequire(import.meta.url)("@quorate/cli/package.json").version)
  .configureHelp({
    showGlobalOptions: true,
    subcommandTerm: (command) => `${command.name()} ${command.usage().replace(/\[options] ?/, "")}`,
  })
  .configureOutput({ outputError: () => {} })
  .exitOverride()
  .hook("preAction", (_, { args }) => {
    // Else the rest of an unquoted list of nodes would be taken for a name or a pattern.
    if (/^[\s,]*(rediss?|unix):\/\//i.test(args[0] ?? "")) {
      throw new Failure("USAGE", "A node stands by itself. Put --url before each node.");
    }
  });

const settings = () => program.opts<Settings>();

addRun(addSettings(program));
program
  .command("inspect <name>")
  .description("say who holds a lock, without taking it")
  .action((name: string) => inspect(name, settings()));
program
  .command("list [pattern]")
  .description("list the held locks whose names match a Redis glob pattern")
  .action((pattern: string | undefined) => list(pattern, settings()));
program
  .command("release <name>")
  .description("revoke a lock: its holder cannot renew, and the name frees when the lease ends")
  .action((name: string) => release(name, settings()));
program
  .command("doctor")
  .description("check every node, and say what to change")
  .action(async () => (await import("./doctor/command.js")).doctor(settings()));
