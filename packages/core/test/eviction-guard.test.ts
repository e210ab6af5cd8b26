import { setTimeout as sleep } from "node:timers/promises";
import { QuorumUnavailableError } from "@quorate/core";
import { each, failure, keysOn, range, settle, states, TRUST_MS, tell, test } from "./support.js";

const LONG = { ttl: 60_000 };
const POLICIES = [
  ...["lru", "lfu", "random", "ttl"].map((order) => `volatile-${order}`),
  ...["lru", "lfu", "random"].map((order) => `allkeys-${order}`),
];
const limit = (policy, size = "100mb") => ({
  args: ["--maxmemory", size, "--maxmemory-policy", policy],
});

/** Has the nodes evict all that they may, and gives them room again. */
async function squeeze(expect, nodes) {
  await tell(nodes, "CONFIG", "SET", "maxmemory", "1");
  await expect.poll(() => keysOn(nodes)).toEqual([]);
  await tell(nodes, "CONFIG", "SET", "maxmemory", "100mb");
}

for (const policy of POLICIES) {
  for (const late of [false, true]) {
    const when = late ? "set after connecting" : "set from the start";
    test.concurrent(`a lock evicted by ${policy}, ${when}, goes to no rival`, async ({
      rig,
      expect,
    }) => {
      const { nodes, ours, theirs } = await rig.pair(late ? 3 : 1, {}, late ? {} : limit(policy));
      await ours.acquire("a", LONG);
      await settle(ours);
      if (late) {
        await tell(nodes, "CONFIG", "SET", "maxmemory-policy", policy);
        await sleep(TRUST_MS);
      }
      await squeeze(expect, nodes);
      for (const rival of [theirs, rig.redlock(nodes)]) {
        const error = await failure(rival.tryAcquire("a"));
        expect(error).toBeInstanceOf(QuorumUnavailableError);
        expect(error.message).toMatch(
          /evicted keys.*more memory or set maxmemory-policy noeviction/,
        );
        expect(error.retryAfterMs).toBeGreaterThan(30_000);
      }
      expect(await states(theirs)).toEqual(nodes.map(() => "quarantined"));
    });
  }
}

test.concurrent("volatile-lru nodes work until they fill up, and then grant nothing", async ({
  rig,
  expect,
}) => {
  const { nodes, ours, theirs } = await rig.pair(3, {}, limit("volatile-lru", "8mb"));
  expect(await theirs.tryWithLock("b", () => 1)).toEqual({ ran: true, value: 1 });
  await ours.acquire("a", LONG);
  await settle(ours);
  await each(nodes, async (node) => {
    for (let index = 0; await node.command("EXISTS", "lock:a"); index++) {
      await node.command("SETRANGE", `data:${index}`, 200_000, "x").catch(() => {});
    }
  });
  const error = await failure(theirs.tryAcquire("a"));
  expect(error).toBeInstanceOf(QuorumUnavailableError);
  expect(error.message).toMatch(/memory/);
});

test.concurrent("an evicting minority interrupts nothing", async ({ rig, expect }) => {
  const { nodes, ours, theirs } = await rig.pair(3, {}, limit("volatile-lru"));
  const lock = await ours.acquire("a", LONG);
  await settle(ours);
  await squeeze(expect, nodes.slice(0, 1));
  expect(await each(["a", "b"], (name) => theirs.tryAcquire(name))).toMatchObject([
    null,
    { held: true },
  ]);
  expect(await states(theirs)).toEqual(["quarantined", "voting", "voting"]);
  expect(await (await lock.extend()).release()).toBe(true);
});

test.concurrent("nodes that stop evicting vote again when the lease has ended", async ({
  rig,
  expect,
}) => {
  const { nodes, ours, theirs } = await rig.pair(3, { maxTtl: 1500 }, limit("allkeys-lru"));
  const lock = await ours.acquire("a", { renew: false });
  await settle(ours);
  await squeeze(expect, nodes);
  await theirs.acquire("a");
  expect(lock.held).toBe(false);
});

test.concurrent("allowEviction lets an evicting node vote, which restartGuard does not", async ({
  rig,
  expect,
}) => {
  const { nodes, ours } = await rig.pair(1, { allowEviction: true }, limit("volatile-lru"));
  for (const round of range(2)) {
    expect(await ours.tryAcquire(`n${round}`)).not.toBeNull();
    await squeeze(expect, nodes);
  }
  expect(await states(ours)).toEqual(["voting"]);
  expect(await states(rig.redlock(nodes, { restartGuard: "off" }))).toEqual(["quarantined"]);
  await tell(nodes, "FLUSHALL");
  expect(await states(ours)).toEqual(["quarantined"]);
});

test.concurrent("a full noeviction node grants nothing, but renews and releases", async ({
  rig,
  expect,
}) => {
  const { nodes, ours } = await rig.pair(1);
  const lock = await ours.acquire("a");
  await tell(nodes, "CONFIG", "SET", "maxmemory", "1");
  await expect(ours.tryAcquire("b")).rejects.toThrow(/OOM/);
  expect(await (await lock.extend()).release()).toBe(true);
  expect(await keysOn(nodes)).toEqual([]);
  await tell(nodes, "CONFIG", "SET", "maxmemory", "0");
  expect(await ours.tryAcquire("b")).not.toBeNull();
});
