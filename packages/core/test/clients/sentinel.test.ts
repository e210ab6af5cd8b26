import { Redlock } from "@quorate/core";
import { startSentinel } from "@quorate/testkit";
import { afterAll, beforeAll, test } from "vitest";
import { behaviourSuite } from "../behaviour.js";
import { anyLibrary, libraries } from "./libraries.js";

const PASSWORD = "secret";
let shared: Awaited<ReturnType<typeof startSentinel>>;
beforeAll(async () => {
  shared = await startSentinel({ password: PASSWORD });
});
afterAll(() => shared.stop());

for (const title of [
  "node-redis 6, RESP2",
  "node-redis 6, RESP3",
  "ioredis 5",
  "ioredis 6, RESP3",
]) {
  behaviourSuite(`Sentinel through ${title}`, () => ({
    nodes: () => [libraries[title].sentinel(shared, PASSWORD)],
    stop() {},
  }));
}

test("node-redis 5's Sentinel client is refused with the remedy", ({ expect }) => {
  const client = libraries["node-redis 5, RESP2"].sentinel(shared);
  expect(() => new Redlock([client])).toThrow(/node-redis 6 or ioredis/);
});

test("a master that the sentinels do not know is named in the error", async ({ expect }) => {
  await using redlock = new Redlock([anyLibrary.sentinel({ ...shared, name: "typo" })]);
  await expect(redlock.acquire("a")).rejects.toThrow(/no master "typo"/);
});

test.concurrent("locking goes on while the sentinels freeze in turn", async (context) => {
  const { expect, onTestFinished } = context;
  const group = await startSentinel();
  onTestFinished(() => group.stop());
  await using redlock = new Redlock([anyLibrary.sentinel(group)], { nodeTimeout: 2000 });
  await redlock.ready();
  for (const sentinel of group.sentinelNodes) {
    await sentinel.freeze();
    // Long enough for the frozen one to be asked, and left out.
    const until = performance.now() + 300;
    do expect(await redlock.withLock("a", () => "ran", { wait: 0 })).toBe("ran");
    while (performance.now() < until);
    await sentinel.thaw();
  }
});

test.concurrent.for([
  { old: "dies", kill: true },
  { old: "goes on taking writes", kill: false },
])("a failover gives no second holder when the old master $old", async ({ kill }, context) => {
  const { expect, onTestFinished } = context;
  const group = await startSentinel();
  onTestFinished(() => group.stop());
  const options = { ttl: 2000, nodeTimeout: 2000, wait: 45_000 };
  await using ours = new Redlock([anyLibrary.sentinel(group)], options);
  const lock = await ours.acquire("a");
  const promoted = await group.failover({ kill });
  // As if the key had not reached the replica.
  await promoted.command("DEL", "lock:a");
  await using theirs = new Redlock([anyLibrary.sentinel(group)], options);
  const second = await theirs.acquire("a");
  expect(lock.held).toBe(false);
  expect(await ours.tryAcquire("a")).toBeNull();
  await second.release();
  await ours.acquire("a");
  expect(await promoted.command("EXISTS", "lock:a")).toBe(1);
});
