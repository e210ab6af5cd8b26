import { Redlock } from "@quorate/core";
import { startNodes } from "@quorate/testkit";
import { Redis } from "ioredis5";
import Redlock4 from "redlock4";
import Redlock5 from "redlock5";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";

const nodes = await startNodes(3);
afterAll(() => nodes.stop());
// Longer than a test may take, so that no lease ends by itself.
const LEASE = 120_000;

const versions = {
  "redlock 4": { Old: Redlock4, release: (lock) => lock.unlock(), busy: "LockError" },
  "redlock 5": { Old: Redlock5, release: (lock) => lock.release(), busy: "ExecutionError" },
};

function stopTimersAbove(limitMs: number) {
  const real = setTimeout;
  const spy = vi
    .spyOn(globalThis, "setTimeout")
    .mockImplementation((run, ms = 0) => (ms > limitMs ? real(run, LEASE).unref() : real(run, ms)));
  onTestFinished(() => spy.mockRestore());
}

/** Each attempt of a waiter renews its place in the queue with one ZADD. */
async function polls() {
  const stats = String(await nodes[0].command("INFO", "commandstats"));
  return Number(stats.match(/cmdstat_zadd:calls=(\d+)/)?.[1] ?? 0);
}

describe.for(Object.entries(versions))("beside %s", ([version, { Old, release, busy }]) => {
  function start({ keyPrefix = "" } = {}) {
    const clients = nodes.urls.map((url) => new Redis(url, { keyPrefix }));
    const options = { prefix: "", ttl: LEASE, maxTtl: LEASE, nodeTimeout: 2000 };
    const ours = new Redlock(clients, options);
    onTestFinished(async () => {
      await ours.close();
      await Promise.all(clients.map((client) => client.quit()));
    });
    const name = `${version}:${crypto.randomUUID()}`;
    return { ours, old: new Old(clients, { retryCount: 0 }), name };
  }

  /** redlock 5 returns at a majority, and the last node may have its key a moment later. */
  const everywhere = (ours: Redlock, name: string) =>
    expect.poll(async () => (await ours.inspect(name)).nodes).toBe(3);

  describe.for(["", "app:"])("with the keyPrefix %j", (keyPrefix) => {
    test("its lock keeps quorate out, and survives the attempt", async () => {
      const { ours, old, name } = start({ keyPrefix });
      const lock = await old.acquire([name, `${name}:2`], LEASE);
      expect(await ours.tryAcquire(name)).toBeNull();
      expect(await ours.tryAcquire([`${name}:2`, `${name}:3`])).toBeNull();
      await release(await lock.extend(LEASE));
      expect((await ours.acquire(name)).held).toBe(true);
    });

    test("quorate's lock keeps it out, and survives the attempt", async () => {
      const { ours, old, name } = start({ keyPrefix });
      const lock = await ours.acquire([name, `${name}:2`]);
      for (const names of [[name], [`${name}:2`, `${name}:3`]]) {
        await expect(old.acquire(names, LEASE)).rejects.toMatchObject({ name: busy });
      }
      await lock.extend();
      expect(await lock.release()).toBe(true);
      await release(await old.acquire([name], LEASE));
    });
  });

  test("a quorate waiter follows its release, and needs no timer above 200 ms", async () => {
    const { ours, old, name } = start();
    const lock = await old.acquire([name], LEASE);
    await ours.ready();
    stopTimersAbove(200);
    const before = await polls();
    const waiter = ours.acquire(name, { wait: Infinity });
    // By then its back-off has stopped growing.
    await expect.poll(polls).toBeGreaterThan(before + 12);
    await release(lock);
    expect((await waiter).held).toBe(true);
  });

  test("the two never hold at once", async () => {
    const { ours, old, name } = start();
    let count = 0;
    async function increment() {
      const read = count;
      await nodes[0].command("PING");
      count = read + 1;
    }
    async function viaOld() {
      // redlock 5's own retries keep the keys of a split vote, and would wait out the lease.
      const lock = await vi.waitFor(() => old.acquire([name], LEASE), {
        timeout: 50_000,
        interval: 5,
      });
      await increment();
      await release(lock);
    }
    const viaOurs = () => ours.withLock(name, increment, { wait: Infinity });
    await Promise.all(
      [viaOld, viaOurs, viaOld, viaOurs].map(async (turn) => {
        for (let turns = 0; turns < 15; turns++) await turn();
      }),
    );
    expect(count).toBe(60);
  });

  test("inspect sees its lock, and list and forceRelease leave it alone", async () => {
    const { ours, old, name } = start();
    const lock = await old.acquire([name], LEASE);
    await everywhere(ours, name);
    for await (const listed of ours.list(name)) expect.unreachable(listed.name);
    expect(await ours.forceRelease(name)).toBe(false);
    await release(lock);
  });

  test("with the default prefix, the two lock different keys", async () => {
    const { old, name } = start();
    await using unmigrated = new Redlock(nodes.urls);
    await old.acquire([name], LEASE);
    expect((await unmigrated.acquire(name)).held).toBe(true);
  });
});
