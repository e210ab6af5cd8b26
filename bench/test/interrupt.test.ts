import { execFileSync } from "node:child_process";
import { startNodes } from "@quorate/testkit";
import { expect, test } from "vitest";
import { start } from "./bin.js";

const processes = () =>
  execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, ...args]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: args.join(" "),
    }));

test.each(["latency --rtt 1ms", "contended --fault freeze", "chaos"])(
  "Ctrl-C during %s leaves no process",
  async (command) => {
    const { child, ended } = start(`${command} --nodes 3 --duration 1h`);
    const children = () => processes().filter(({ parent }) => parent === child.pid);
    await expect
      .poll(() => children().some(({ command }) => command.includes("/worker.js")), {
        interval: 100,
      })
      .toBe(true);
    const started = children().map(({ pid }) => pid);

    child.kill("SIGINT");

    expect(await ended).toEqual({ code: 130, stdout: "", stderr: "" });
    expect(processes().filter(({ pid }) => started.includes(pid))).toEqual([]);
  },
);

test("Ctrl-C leaves no key on the user's server", async () => {
  await using nodes = await startNodes(1);
  const { child, ended } = start(
    `--url ${nodes.urls[0]} --workload extend --callers 50 --duration 1h`,
  );
  await expect.poll(() => nodes[0].command("DBSIZE")).toBeGreaterThanOrEqual(50);

  child.kill("SIGINT");

  expect((await ended).code).toBe(130);
  expect(await nodes[0].command("DBSIZE")).toBe(0);
});
