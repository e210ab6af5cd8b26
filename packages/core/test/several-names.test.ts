import { setImmediate as turn } from "node:timers/promises";
import { LockLostError } from "@quorate/core";
import { each, failure, keysOn, range, settle, tell, test, waitersFor } from "./support.js";

test.concurrent("names asked for in any order neither deadlock nor overlap", async ({
  rig,
  expect,
}) => {
  const { nodes, ours, theirs } = await rig.pair(3, { ttl: 60_000, wait: 50_000 });
  const counts = { a: 0, b: 0, c: 0 };
  const increment = async ({ names }) => {
    const read = { ...counts };
    await turn();
    for (const name of names) counts[name] = read[name] + 1;
  };
  await each(["ab", "ba", "bc", "cb", "ca", "abc", "cba", "a"], async (names, index) => {
    for (const _ of range(5)) await (index % 2 ? ours : theirs).withLock([...names], increment);
  });
  expect(counts).toEqual({ a: 30, b: 30, c: 25 });
  await expect.poll(() => keysOn(nodes)).toEqual([]);
});

test.concurrent("a waiter for a and b does not block the holder of b from taking a", async ({
  rig,
  expect,
}) => {
  const { ours, theirs } = await rig.pair(3);
  const b = await ours.acquire("b");
  const both = theirs.acquire(["a", "b"]);
  await expect.poll(waitersFor(ours, "a")).toBe(1);
  await ours.withLock("a", () => {});
  await b.release();
  expect((await both).names).toEqual(["a", "b"]);
});

test.concurrent("a name given twice counts once", async ({ rig, expect }) => {
  const { ours } = await rig.pair(1);
  expect((await ours.acquire(["a", "b", "a"])).names).toEqual(["a", "b"]);
});

test.concurrent("losing one name loses the lock, and release frees the rest", async ({
  rig,
  expect,
}) => {
  const { nodes, ours } = await rig.pair(3);
  const lock = await ours.acquire(["a", "b"]);
  await settle(ours);
  await tell(nodes, "DEL", "lock:b");
  await expect(lock.extend()).rejects.toBeInstanceOf(LockLostError);
  expect(await lock.release()).toBe(false);
  await settle(ours);
  expect(await keysOn(nodes)).toEqual([]);
});

test.concurrent("re-entry is explicit, and the last of its users frees the lock", async ({
  rig,
  expect,
}) => {
  const { ours, theirs } = await rig.pair(1);
  const outer = await ours.acquire(["a", "b"]);
  expect(await ours.tryAcquire("a")).toBeNull();
  const inner = await ours.acquire("a", { within: outer });
  await expect(outer.handOver()).rejects.toThrow(/"within"/);
  expect(await outer.release()).toBe(true);
  expect([inner.held, await theirs.tryAcquire("a")]).toEqual([true, null]);
  await expect(ours.acquire("a", { within: outer })).rejects.toBeInstanceOf(LockLostError);
  expect(await inner.release()).toBe(true);
  expect(await theirs.tryAcquire(["a", "b"])).not.toBeNull();
});

test.concurrent("within gives no name that the outer lock lacks", async ({ rig, expect }) => {
  const { ours, theirs } = await rig.pair(1);
  const within = await ours.acquire("a");
  await theirs.acquire("b");
  expect(await ours.tryAcquire("b", { within })).toBeNull();
  await expect(ours.acquire(["a", "c"], { within })).rejects.toThrow(/lacks "c"/);
  await expect(theirs.acquire("a", { within })).rejects.toThrow(/another Redlock/);
});

test.concurrent("a loss reaches the calls within the lock, each with its own result", async ({
  rig,
  expect,
}) => {
  const { ours, theirs } = await rig.pair(1);
  const inner = async (lock) => {
    const { signal } = lock;
    await theirs.forceRelease("a");
    await failure(lock.extend());
    return signal.aborted;
  };
  const outer = (within) => failure(ours.withLock("a", inner, { within }));
  expect(await failure(ours.withLock("a", outer))).toMatchObject({
    code: "LOCK_LOST",
    result: { code: "LOCK_LOST", result: true },
  });
});
