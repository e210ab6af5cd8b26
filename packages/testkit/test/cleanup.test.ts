import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runScript } from "./support.js";

const START = `
  const nodes = await startNodes(2);
  await nodes[0].restart();
  await nodes[0].command("PING");
  await nodes[0].link();
  nodes[1].freeze();
  console.log(JSON.stringify(nodes.map(({ pid, dir }) => ({ pid, dir }))));`;
const STAY = "setInterval(() => {}, 1000);";
const GRACEFUL = `process.on("SIGINT", async () => {
  process.exit((await nodes[0].command("PING")) === "PONG" ? 7 : 1);
});`;

test.each([
  ["forgetting to stop", START, undefined, { code: 0 }],
  ["an uncaught error", `${START} throw new Error("boom");`, undefined, { code: 1 }],
  ["Ctrl-C", START + STAY, "SIGINT", { signal: "SIGINT" }],
  ["Ctrl-C with a handler that still uses a node", GRACEFUL + START + STAY, "SIGINT", { code: 7 }],
  ["SIGTERM", START + STAY, "SIGTERM", { signal: "SIGTERM" }],
  ["SIGKILL", START + STAY, "SIGKILL", { signal: "SIGKILL" }],
])("nothing is left after %s, and the process ends as usual", async (_, body, signal, ending) => {
  const { child, output, ended } = runScript(body);
  await expect.poll(() => output.stdout).toContain("\n");
  if (signal) process.kill(-child.pid, signal);

  expect(await ended).toMatchObject(ending);
  for (const { pid, dir } of JSON.parse(output.stdout)) {
    expect(existsSync(dir)).toBe(false);
    // A zombie has ended, and only waits for init to collect it.
    await expect.poll(() => processState(pid)).toMatch(/^(Z|$)/);
  }
});

function processState(pid) {
  if (process.platform !== "linux") {
    return execFileSync("sh", ["-c", `ps -o stat= -p ${pid} || :`], { encoding: "utf8" }).trim();
  }
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1];
  } catch {
    return "";
  }
}
