import { once } from "node:events";
import { RedlockClosedError } from "@quorate/core";
import { each, failure, keysOn, test, waitersFor } from "./support.js";

/** Starts a callback under the lock, and resolves once it runs. */
const start = (redlock, name, work) =>
  new Promise((running) => {
    const outcome = redlock
      .withLock(name, (lock) => {
        queueMicrotask(() => running({ lock, outcome }));
        return work(lock);
      })
      .catch((error) => error);
  });

test.concurrent("every call is refused after close, and no connection is left", async ({
  rig,
  expect,
}) => {
  const { nodes, ours, theirs } = await rig.pair(1);
  const ticket = await (await ours.acquire("a")).handOver();
  const waiting = failure(ours.acquire("a"));
  await expect.poll(() => nodes[0].command("PUBSUB", "CHANNELS")).toHaveLength(1);
  await Promise.all([ours.close(), ours.close(), theirs[Symbol.asyncDispose]()]);
  const calls = [
    ...["acquire", "tryAcquire", "inspect", "forceRelease"].map((call) => ours[call]("b")),
    ours.withLock("b", expect.unreachable),
    ours.tryWithLock("b", expect.unreachable),
    ours.takeOver(ticket),
    ours.list().next(),
    ours.ready(),
    ours.health(),
  ];
  for (const error of [await waiting, ...(await each(calls, failure))]) {
    expect(error).toBeInstanceOf(RedlockClosedError);
  }
  await expect.poll(() => nodes[0].command("CLIENT", "LIST")).not.toContain("user=default");
});

test.concurrent("a draining callback keeps its lock, and its release is flushed", async ({
  rig,
  expect,
}) => {
  const { nodes, ours, theirs } = await rig.pair(3, { ttl: 2000 });
  const { outcome } = await start(ours, "a", () => theirs.tryAcquire("a", { wait: 2200 }));
  await ours.close({ drain: Infinity });
  expect(await outcome).toBeNull();
  await theirs.close();
  expect(await keysOn(nodes)).toEqual([]);
});

test.concurrent("after the drain, a callback that heeds its signal is released", async ({
  rig,
  expect,
}) => {
  const { nodes, ours } = await rig.pair(3, { ttl: 60_000 });
  const { outcome } = await start(ours, "a", ({ signal }) => once(signal, "abort"));
  await ours.close({ drain: 50 });
  expect((await outcome).message).toMatch(/closed/);
  expect(await keysOn(nodes)).toEqual([]);
});

test.concurrent("a lease that is still in use is never deleted", async ({ rig, expect }) => {
  const { ours, theirs } = await rig.pair(3, { ttl: 60_000 });
  const { lock } = await start(ours, "a", () => new Promise(() => {}));
  const plain = await ours.acquire("b");
  await ours.close({ drain: 50 });
  expect([lock.signal.aborted, plain.signal.aborted]).toEqual([true, true]);
  expect(await each(["a", "b"], (name) => theirs.tryAcquire(name))).toEqual([null, null]);
  expect(await plain.release()).toBe(false);
});

test.concurrent("close flushes a release that nobody awaited, and undoes calls under way", async ({
  rig,
  expect,
}) => {
  const { nodes, links, ours, theirs } = await rig.linkedPair(3, { ttl: 60_000 });
  const [released, blocker] = [await ours.acquire("a"), await theirs.acquire("b")];
  const waiting = failure(ours.acquire("b"));
  await expect.poll(waitersFor(theirs, "b")).toBe(1);
  for (const link of links) link.holdReplies();
  const underWay = failure(ours.acquire("c"));
  await expect.poll(() => keysOn(nodes)).toContain("lock:c");
  void released.release();
  const closing = ours.close();
  for (const link of links) link.heal();
  await closing;
  expect(await keysOn(nodes)).toEqual(Array(3).fill("lock:b"));
  expect([await waiting, await underWay]).toMatchObject([{ code: "CLOSED" }, { code: "CLOSED" }]);
  expect(await blocker.release()).toBe(true);
});

test.concurrent("close ends although nodes are frozen, dead or not yet connected", async ({
  rig,
  expect,
}) => {
  const { nodes, ours } = await rig.pair(3, { nodeTimeout: 500 });
  await Promise.all([nodes[0].freeze(), nodes[1].kill()]);
  await each([ours, rig.redlock(nodes)], async (redlock) => {
    const waiting = failure(redlock.acquire("a", { wait: Infinity }));
    await redlock.close();
    expect(await waiting).toBeInstanceOf(RedlockClosedError);
  });
  await expect
    .poll(() => nodes[2].command("CLIENT", "LIST"))
    .toSatisfy((list) => list.split("user=default").length === 2);
});
