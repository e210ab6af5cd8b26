import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Redlock } from "@quorate/core";
import { startNodes } from "@quorate/testkit";
import { expect, onTestFinished } from "vitest";

export const BIN = fileURLToPath(new URL("../dist/index.js", import.meta.url));

export function start(program, args, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const seen = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      seen[stream] += text;
    });
  }
  onTestFinished(() => void child.kill("SIGKILL"));
  const done = new Promise((resolve) => {
    child.on("close", (code, signal) => resolve({ code, signal, ...seen }));
  });
  return Object.assign(done, {
    child,
    seen,
    /** Waits for the output to match, and gives the groups. */
    async prints(pattern) {
      await expect.poll(() => seen.stdout).toMatch(pattern);
      return seen.stdout.match(pattern).slice(1);
    },
  });
}

/** The built bin, on these nodes. */
export const cli =
  (urls, env = {}) =>
  (...args) =>
    start(process.execPath, [BIN, ...args], { QUORATE_URLS: urls.join(","), ...env });

/** Nodes that are in use, a client of theirs, and the bin. */
export async function setUp(count = 3, options = {}) {
  const nodes = await startNodes(count, options);
  const redlock = new Redlock(nodes.urls, { nodeTimeout: 2000 });
  onTestFinished(async () => {
    await redlock.close({ drain: 0 });
    await nodes.stop();
  });
  await expect.poll(async () => (await redlock.health()).every(({ voting }) => voting)).toBe(true);
  return { nodes, redlock, quorate: cli(nodes.urls) };
}

/** The first letter of the state in ps, or "" for a process that has ended. */
export function stateOf(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return stdout.trim().slice(0, 1).replace("Z", "");
}
