#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT, failureOf, report } from "./failure.js";
import { program } from "./program.js";

// `quorate list | head` is no failure, and a lost terminal must not stop `run` from cleaning up.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError && /help|version/.test(error.code)) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.USAGE;
  } else {
    // A usage error can come before --json is parsed.
    const ownWords = process.argv.slice(0, [...process.argv, "--"].indexOf("--"));
    report(failureOf(error), ownWords.includes("--json"));
  }
}
