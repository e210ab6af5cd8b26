import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";

export const BIN = fileURLToPath(new URL("../dist/index.js", import.meta.url));

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "quorate-bench-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the built program. A string is split at its spaces. */
export function start(args: string | string[], bin = BIN) {
  const words = typeof args === "string" ? args.split(" ") : args;
  const running = promisify(execFile)(process.execPath, [bin, ...words]);
  const { child } = running;
  const ended = running
    .catch((failure) => failure)
    .then(({ stdout, stderr }) => ({ code: child.exitCode, stdout, stderr }));
  onTestFinished(() => void child.kill());
  return { child, ended };
}

export const run = (args: string | string[], bin = BIN) => start(args, bin).ended;

/** Runs a command that must succeed, and gives what it printed and what it stored. */
export async function measure(args: string, ...more: string[]) {
  const json = join(tempFolder(), "results.json");
  const { code, stdout, stderr } = await run([...args.split(" "), ...more, "--json", json]);
  expect(code, stdout + stderr).toBe(0);
  const stored = readFileSync(json, "utf8");
  return { stdout, stderr, stored, ...JSON.parse(stored).results };
}
