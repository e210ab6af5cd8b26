import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { BIN, cli, setUp, start, stateOf } from "./support.js";

test("the command runs under the lock, with its input, output and exit code", async () => {
  const { quorate, redlock } = await setUp();
  const run = quorate("run", "job", "--", "sh", "-c", "echo up; cat; echo oops >&2; exit 7");
  await run.prints(/up/);
  expect(await redlock.inspect("job")).toMatchObject({
    held: true,
    label: expect.stringMatching(`:${run.child.pid}$`),
  });
  run.child.stdin.end("typed");
  expect(await run).toMatchObject({ code: 7, stdout: "up\ntyped", stderr: "oops\n" });
  expect((await redlock.inspect("job")).held).toBe(false);
});

test("no shell and no option parser reads the command", async () => {
  const { quorate } = await setUp(1);
  const words = ["$HOME; *", "--json", "--", "--help", ""];
  const { stdout } = await quorate("run", "job", "--", "printf", "[%s]", ...words);
  expect(stdout).toBe("[$HOME; *][--json][--][--help][]");
});

test("a large output passes through a slow pipe whole", async () => {
  const { nodes } = await setUp(1);
  const line = '"$@" run job -- head -c 3000000 /dev/zero | (sleep 1; wc -c)';
  const run = start("sh", ["-c", line, "sh", process.execPath, BIN, "--url", nodes.urls[0]]);
  expect((await run).stdout.trim()).toBe("3000000");
});

test("a taken lock skips the command, and --wait waits for it", async () => {
  const { quorate, redlock } = await setUp();
  const lock = await redlock.acquire("job");
  const busy = await quorate("run", "job", "--json", "--", "echo", "ran");
  expect(busy).toMatchObject({ code: 75, stdout: "" });
  expect(JSON.parse(busy.stderr).error).toBe("LOCK_BUSY");
  const quiet = await quorate("run", "job", "--busy-exit", "0", "--", "echo", "ran");
  expect(quiet).toMatchObject({ code: 0, stdout: "", stderr: "" });

  const waiter = quorate("run", "job", "--wait", "Forever", "--", "echo", "ran");
  await expect.poll(async () => (await redlock.inspect("job")).waiters).toBe(1);
  await lock.release();
  expect(await waiter).toMatchObject({ code: 0, stdout: "ran\n" });
});

test("a signal ends the wait and gives up the place in the queue", async () => {
  const { quorate, redlock } = await setUp();
  await redlock.acquire("job");
  const waiter = quorate("run", "job", "--wait", "1h", "--", "echo", "ran");
  await expect.poll(async () => (await redlock.inspect("job")).waiters).toBe(1);
  waiter.child.kill("SIGTERM");
  expect(await waiter).toMatchObject({ code: 143, stdout: "", stderr: "" });
  expect((await redlock.inspect("job")).waiters).toBe(0);
});

test("an outage is never taken for a busy lock", async () => {
  const { quorate, nodes } = await setUp();
  await Promise.all([nodes[0].kill(), nodes[1].kill()]);
  const run = await quorate("run", "job", "--busy-exit", "0", "--", "echo", "ran");
  expect(run).toMatchObject({ code: 69, stdout: "" });
  expect(run.stderr).toContain(`${nodes[0].port}: connect ECONNREFUSED`);
});

test("--min-hold runs a short job once across hosts", async () => {
  const { quorate } = await setUp();
  const hosts = [1, 2, 3].map(() => quorate("run", "job", "--min-hold", "1m", "--", "true"));
  expect((await Promise.all(hosts)).map(({ code }) => code).sort()).toEqual([0, 75, 75]);
});

test("--fence gives rising tokens, and no other run inherits one", async () => {
  const { quorate, nodes } = await setUp();
  const command = ["--", "printenv", "QUORATE_TOKEN"];
  const token = async () => Number((await quorate("run", "job", "--fence", ...command)).stdout);
  const first = await token();
  expect(first).toBeGreaterThan(0);
  expect(await token()).toBeGreaterThan(first);
  const inner = await cli(nodes.urls, { QUORATE_TOKEN: "5" })("run", "job", ...command);
  expect(inner).toMatchObject({ code: 1, stdout: "" });
});

test("the password reaches neither the command nor the process list, unless asked", async () => {
  const { quorate, nodes } = await setUp(1, { password: "hunter2" });
  const run = quorate("run", "job", "--url", nodes.urls[0], "--", "sh", "-c", "env; echo up; cat");
  await run.prints(/^up$/m);
  expect(run.seen.stdout).toContain("QUORATE_LOCK=job\n");
  expect(run.seen.stdout).not.toContain("hunter2");
  const listed = execFileSync("ps", ["-o", "args=", "-p", String(run.child.pid)]);
  expect(String(listed).trim()).toBe("quorate run job");
  run.child.stdin.end();
  await run;
  const asked = await quorate("run", "job", "--pass-urls", "--", "printenv", "QUORATE_URLS");
  expect(asked.stdout).toBe(`${nodes.urls[0]}\n`);
});

test.for([
  ["no such program", 127],
  ["/", 126],
])("the command %j gives exit code %i and frees the lock", async ([program, code]) => {
  const { quorate, redlock } = await setUp(1);
  const run = await quorate("run", "job", "--", program);
  expect(run).toMatchObject({ code, stderr: expect.stringContaining(`"${program}"`) });
  expect((await redlock.inspect("job")).held).toBe(false);
});

test("signals reach the command, and the lock is held until it has ended", async () => {
  const { quorate, redlock } = await setUp(1);
  const signals = ["HUP", "INT", "QUIT", "TERM", "USR1", "USR2", "WINCH"];
  const script = `for (const name of ${JSON.stringify(signals)})
    process.on("SIG" + name, () => console.log(name));
    process.stdin.resume(); console.log("up")`;
  const run = quorate("run", "job", "--", process.execPath, "-e", script);
  await run.prints(/up/);
  for (const name of signals) {
    run.child.kill(`SIG${name}`);
    await run.prints(new RegExp(name));
  }
  expect((await redlock.inspect("job")).held).toBe(true);
  run.child.stdin.end();
  expect(await run).toMatchObject({ code: 0, stderr: "" });
});

test.for([
  ["SIGTERM", { code: 143 }],
  ["SIGINT", { signal: "SIGINT" }],
])("a command that dies of %s ends the run as %j", async ([signal, ending]) => {
  const { quorate, redlock } = await setUp(1);
  const run = quorate("run", "job", "--", "sh", "-c", "echo up; exec sleep 100");
  await run.prints(/up/);
  run.child.kill(signal);
  expect(await run).toMatchObject(ending);
  expect((await redlock.inspect("job")).held).toBe(false);
});

test.runIf(process.platform === "linux")("the command reads from a terminal", async () => {
  const { nodes } = await setUp(1);
  const command = `sh -c 'test -t 0 && echo "u"p; read line; echo "got $line"; exec sleep 100'`;
  const line = `exec "${process.execPath}" "${BIN}" run job -- ${command}`;
  const terminal = start("script", ["-qec", line, "/dev/null"], { QUORATE_URLS: nodes.urls[0] });
  await terminal.prints(/up/);
  terminal.child.stdin.write("hello\n");
  await terminal.prints(/got hello/);
  terminal.child.stdin.write("\x03");
  expect((await terminal).code).toBe(130);
});

test("no background child runs on after the release", async () => {
  const { quorate, redlock } = await setUp();
  // With job control, the child gets a process group of its own.
  const script = `trap "" TERM; sleep 100 & a=$!; set -m; sleep 100 & echo $a $!; read _; exit 0`;
  const run = quorate("run", "job", "--grace", "300ms", "--", "bash", "-c", script);
  const pids = await run.prints(/(\d+) (\d+)\n/);
  const next = redlock.acquire("job");
  run.child.stdin.end();
  await next;
  expect(pids.map(stateOf)).toEqual(["", ""]);
  expect((await run).code).toBe(0);
});
