import { addressOf, each, failure, tell, test } from "./support.js";

test.concurrent("each acquiring call publishes how it ended, once", async ({ rig, expect }) => {
  const { nodes, ours } = await rig.pair(1);
  const events = rig.events("quorate:acquire", "tried");
  await ours.acquire("tried", { label: "first" });
  await failure(ours.acquire("tried", { wait: 100 }));
  await failure(ours.acquire("tried", { signal: AbortSignal.timeout(50) }));
  await tell(nodes, "ACL", "SETUSER", "default", "-@scripting");
  await failure(ours.acquire("tried"));
  await nodes[0].kill();
  await failure(ours.tryAcquire("tried"));
  const outcomes = ["acquired", "busy", "cancelled", "misconfigured", "unavailable"];
  expect(events.map(({ outcome }) => outcome)).toEqual(outcomes);
  expect(events[0]).toMatchObject({ names: ["tried"], label: "first", attempts: 1 });
  expect(events[1].waitMs).toBeGreaterThanOrEqual(100);
});

test.concurrent("a lock publishes its renewals, its loss and its release", async ({
  rig,
  expect,
}) => {
  const { ours } = await rig.pair(3);
  const [renewals, losses, releases] = ["renew", "loss", "release"].map((kind) =>
    rig.events(`quorate:${kind}`, "watched"),
  );
  await ours.withLock("watched", (lock) => lock.extend(), { ttl: 60_000, label: "kept" });
  const lock = await ours.acquire("watched", { ttl: 60_000, label: "lost" });
  await ours.forceRelease("watched");
  const error = await failure(lock.extend());
  await each([1, 2], () => lock.release());

  const ms = expect.toSatisfy((value) => value > 0 && value < 60_000);
  const kept = { names: ["watched"], label: "kept" };
  const lost = { names: ["watched"], label: "lost" };
  expect(renewals).toEqual([
    { ...kept, renewed: true, durationMs: ms },
    { ...lost, renewed: false, durationMs: ms },
  ]);
  expect(losses).toEqual([{ ...lost, error, heldMs: ms }]);
  expect(releases).toEqual([
    { ...kept, held: true, heldMs: ms },
    { ...lost, held: false, heldMs: ms },
  ]);
});

test.concurrent("a lease that runs out unwatched publishes its loss", async ({ rig, expect }) => {
  const { ours } = await rig.pair(1);
  const losses = rig.events("quorate:loss", "forgotten");
  await ours.acquire("forgotten", { ttl: 300 });
  await expect.poll(() => losses).toMatchObject([{ error: { code: "LOCK_LOST" } }]);
});

test.concurrent("a node publishes each change of its state, once", async ({ rig, expect }) => {
  const nodes = await rig.nodes(3);
  const events = rig.events("quorate:node", addressOf(nodes[0]));
  const ours = await rig.connect(nodes, { ttl: 3000 });
  const statesInUse = async () => {
    await ours.withLock("a", () => {});
    return events.map(({ state }) => state);
  };
  expect(events.splice(0).at(-1)).toMatchObject({ state: "voting" });
  await nodes[0].kill();
  await expect.poll(statesInUse).toEqual(["unreachable"]);
  await nodes[0].restart();
  await expect
    .poll(statesInUse, { interval: 50 })
    .toEqual(["unreachable", "quarantined", "voting"]);
  expect(events[1]).toMatchObject({ voting: false, retryAfterMs: expect.any(Number) });
});
