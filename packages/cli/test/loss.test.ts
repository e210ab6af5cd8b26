import { expect, test } from "vitest";
import { cli, setUp, stateOf } from "./support.js";

/** Prints its pid, a child's and its parent's. Only SIGKILL ends the first two. */
const STUBBORN = [
  "bash",
  "-c",
  `trap "" TERM; sleep 100 & trap "echo term" TERM; echo $$ $! $PPID; while :; do wait; done`,
];

async function startStubborn(quorate, ttl = "3s") {
  const run = quorate("run", "job", "--ttl", ttl, "--wait", "20s", "--", ...STUBBORN);
  const [leader, child, warden] = await run.prints(/(\d+) (\d+) (\d+)\n/);
  return { run, warden, states: () => [leader, child].map(stateOf) };
}

test("a command outlives its first lease, and a minority of the nodes", async () => {
  const { quorate, nodes } = await setUp();
  const run = quorate("run", "job", "--ttl", "3s", "--", "sh", "-c", "echo up; sleep 4");
  await run.prints(/up/);
  await nodes[0].freeze();
  expect(await run).toMatchObject({ code: 0, stderr: "" });
});

test("cut off from the nodes, the command gets SIGTERM and is dead before a rival wins", async () => {
  const { nodes, redlock } = await setUp();
  const links = await Promise.all(nodes.map((node) => node.link()));
  const { run, states } = await startStubborn(cli(links.map(({ url }) => url)));
  for (const link of links) link.blackhole();
  await redlock.acquire("job");
  expect(states()).toEqual(["", ""]);
  expect(await run).toMatchObject({ code: 76, stdout: expect.stringContaining("term") });
});

test("a revoked lock stops the command before a rival wins", async () => {
  const { quorate, redlock } = await setUp();
  const { run, states } = await startStubborn(quorate);
  expect(await redlock.forceRelease("job")).toBe(true);
  await redlock.acquire("job");
  expect(states()).toEqual(["", ""]);
  expect(await run).toMatchObject({ code: 76, stderr: expect.stringContaining("revoked") });
});

test("a loss that shows only at the release is still reported", async () => {
  const { quorate, redlock } = await setUp(1);
  const run = quorate("run", "job", "--ttl", "60s", "--", "sh", "-c", "echo up; cat");
  await run.prints(/up/);
  await redlock.forceRelease("job");
  run.child.stdin.end();
  expect(await run).toMatchObject({ code: 76, stderr: expect.stringContaining("exit code 0") });
});

test.for(["SIGKILL", "SIGSTOP", "SIGTSTP"])(
  "after %s to quorate run, the command is dead before a rival wins",
  async (signal) => {
    const { quorate, redlock } = await setUp();
    const { run, states } = await startStubborn(quorate);
    run.child.kill(signal);
    await redlock.acquire("job");
    expect(states()).toEqual(["", ""]);
    run.child.kill("SIGCONT");
    expect(await run).toMatchObject(signal === "SIGKILL" ? { signal } : { code: 76 });
  },
);

test("Ctrl-Z suspends the command too, and fg continues it", async () => {
  const { quorate } = await setUp(1);
  const { run, states } = await startStubborn(quorate, "60s");
  run.child.kill("SIGTSTP");
  await expect.poll(() => [stateOf(run.child.pid), ...states()]).toEqual(["T", "T", "T"]);
  run.child.kill("SIGCONT");
  await expect.poll(states).toEqual(["S", "S"]);
});

test("if the warden is killed, the command is dead before the release", async () => {
  const { quorate, redlock } = await setUp(1);
  const { run, warden, states } = await startStubborn(quorate, "60s");
  process.kill(Number(warden), "SIGKILL");
  await redlock.acquire("job");
  expect(states()).toEqual(["", ""]);
  expect((await run).code).toBe(70);
});
