import { LockLostError, QuorumUnavailableError } from "@quorate/core";
import { once } from "@quorate/recipes";
import { expect, test } from "vitest";
import { failTwo, inProcesses, keysOn, open, queued, setUp, start, stay } from "./support.js";

const never = () => expect.unreachable();
const DAY = 86_400_000;

async function markOn(node) {
  await expect.poll(() => keysOn(node)).toEqual([expect.stringContaining("done")]);
  return (await keysOn(node))[0];
}

test("each id runs once among four processes, while two of five nodes fail", async () => {
  const [{ nodes }, [data]] = await Promise.all([setUp(5), start(1)]);
  const running = inProcesses(4, "once", nodes, data, { together: 4 });
  await failTwo(nodes, data);
  const statuses = (await running).flat();
  const runs = await data.command("LRANGE", "runs", 0, -1);
  expect([runs.length, new Set(runs).size]).toEqual([60, 60]);
  expect(statuses.filter((status) => status === "ran")).toHaveLength(60);
  expect(statuses).toHaveLength(240);
});

test.each([1, 3, 5])("a job is running, then ran, then done, on %i", async (count) => {
  const { nodes, redlock } = await setUp(count);
  const job = stay((fn) => once(redlock, "job", fn, { remember: 30 * DAY }));
  await job.entered;
  expect(await once(redlock, "job", never)).toEqual({ status: "running" });
  const waiting = once(open(nodes), "job", never, { wait: 50_000 });
  await expect.poll(() => queued(nodes[0])).toBe(1);
  expect(await job.leave(42)).toEqual({ status: "ran", value: 42 });
  expect(await waiting).toEqual({ status: "done" });
  expect(await nodes[0].command("PTTL", await markOn(nodes[0]))).toBeGreaterThan(29 * DAY);
});

test("a failure can be tried again, and so can a success that is no longer remembered", async () => {
  const { redlock } = await setUp();
  const error = new Error("declined");
  await expect(once(redlock, "job", () => Promise.reject(error))).rejects.toBe(error);
  const run = async () => (await once(redlock, "job", () => {}, { remember: 50 })).status;
  expect(await run()).toBe("ran");
  await expect.poll(run).toBe("ran");
});

test("a duplicate teaches a node that restarted empty", async () => {
  const { nodes, redlock } = await setUp();
  await once(redlock, "job", () => {});
  await markOn(nodes[0]);
  await nodes[0].restart();
  expect(await once(open(nodes), "job", never)).toEqual({ status: "done" });
  await expect
    .poll(() => once(redlock, "job", never).then(() => keysOn(nodes[0])))
    .toEqual([await markOn(nodes[1])]);
});

test("a success is remembered even if the lock was lost meanwhile", async () => {
  const { nodes, redlock } = await setUp(1);
  const job = async () => {
    await nodes[0].command("DEL", ...(await keysOn(nodes[0])));
    return 42;
  };
  const error = await once(redlock, "job", job).catch((error) => error);
  expect(error).toBeInstanceOf(LockLostError);
  expect(error.result).toBe(42);
  expect(await once(redlock, "job", never)).toEqual({ status: "done" });
});

test("a duplicate whose votes straddle the success does not run", async () => {
  const { nodes } = await setUp();
  const [ownLink, rivalLink] = [await nodes[1].link(), await nodes[1].link()];
  const [own, rival] = [ownLink, rivalLink].map(({ url }) => open(nodes.urls.with(1, url)));
  await Promise.all([own.health(), rival.health()]);
  const job = stay((fn) => once(own, "job", fn, { ttl: 60_000 }));
  await job.entered;
  for (const node of nodes) await expect.poll(() => keysOn(node)).toHaveLength(1);
  const [key] = await keysOn(nodes[2]);
  await nodes[2].command("DEL", key);
  ownLink.cut();
  rivalLink.blackhole();
  let runs = 1;
  const duplicate = once(rival, "job", () => runs++).catch(() => {});
  await expect.poll(() => nodes[2].command("EXISTS", key)).toBe(1);
  expect((await job.leave()).status).toBe("ran");
  // The lease ends on the node that missed the success, and the rival's request arrives there.
  await nodes[1].command("DEL", key);
  rivalLink.heal();
  await duplicate;
  expect(runs).toBe(1);
});

test("a success outlasts what is left of an earlier one", async () => {
  const { nodes, redlock } = await setUp(1);
  await once(redlock, "job", () => {});
  const mark = await markOn(nodes[0]);
  await nodes[0].command("DEL", mark);
  await once(redlock, "job", () => nodes[0].command("SET", mark, 1, "PX", 60_000));
  expect(await nodes[0].command("PTTL", mark)).toBeGreaterThan(DAY / 2);
});

test("a job that finishes while its Redlock drains is remembered", async () => {
  const { nodes, redlock } = await setUp();
  const job = stay((fn) => once(redlock, "job", fn));
  await job.entered;
  await Promise.all([redlock.close({ drain: 50_000 }), job.leave()]);
  expect(await once(open(nodes), "job", never)).toEqual({ status: "done" });
});

test("a success that no majority took is an error, and in an outage nothing runs", async () => {
  const { nodes, redlock } = await setUp();
  const job = () => Promise.all([nodes[0].kill(), nodes[1].kill()]);
  await expect(once(redlock, "job", job, { ttl: 1500 })).rejects.toThrow(LockLostError);
  await expect(once(redlock, "other", never)).rejects.toThrow(QuorumUnavailableError);
});

test("bad arguments are named", async () => {
  const { redlock } = await setUp(1);
  for (const remember of [0, "3d", Infinity, NaN]) {
    await expect(once(redlock, "job", never, { remember })).rejects.toThrow(/"remember" must be/);
  }
  await expect(once(redlock, undefined, never)).rejects.toThrow(/"id" must be a string/);
});
