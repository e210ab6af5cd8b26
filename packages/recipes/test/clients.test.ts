import { ACL_COMMANDS } from "@quorate/core/internal";
import { Cache, once, RateLimiter, ReadWriteLock, Semaphore } from "@quorate/recipes";
import { Cluster } from "ioredis";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { CLIENTS, ioredis, startServers } from "./clients.js";
import { open, setUp, start, times } from "./support.js";

const servers = await startServers();
afterAll(() => servers.stop());

describe.each(CLIENTS)("with %s", (name, clustered, keyPrefix, connect) => {
  const keys = times(20, (at) => `${name}:${at}`);
  const stored = async (key) =>
    (await servers.holderOf(clustered, keyPrefix + key)).command("GET", keyPrefix + key);

  test("the cache loads, hits and deletes", async () => {
    const [{ redlock }, client] = await Promise.all([setUp(1), connect(servers.server(clustered))]);
    const cache = new Cache(redlock, client, { ttl: 60_000 });
    const getAll = (load) => Promise.all(keys.map((key) => cache.get(key, load)));
    expect(await getAll((key) => key)).toEqual(keys);
    expect(await stored(`cache:${keys[0]}`)).toBe(JSON.stringify(keys[0]));
    await cache.delete(keys[0]);
    expect(await getAll(() => "reloaded")).toEqual(keys.with(0, "reloaded"));
  });

  test("the rate limiter counts each take once", async () => {
    const client = await connect(servers.server(clustered));
    const limiter = new RateLimiter(client, { limit: 3, window: 60_000 });
    const takeAll = () => Promise.all(keys.map((key) => limiter.take(key, 2)));
    expect(await takeAll()).toEqual(
      keys.map(() => ({ allowed: true, remaining: 1, retryAfterMs: 0 })),
    );
    const refusal = { allowed: false, remaining: 1, retryAfterMs: expect.any(Number) };
    expect(await takeAll()).toEqual(keys.map(() => refusal));
    expect(await stored(`rate:60000:${keys[0]}`)).toBe("2");
  });
});

// ioredis gives up on such a batch with whichever redirection came last.
test.each([4, 5, 6, 7])("takes go on while their slot moves, at %i redirections", async (limit) => {
  const cluster = servers.server(true);
  const client = ioredis(
    new Cluster(cluster.urls, { maxRedirections: limit, retryDelayOnTryAgain: 1 }),
  );
  const prefix = `{moving${limit}}`;
  const limiter = new RateLimiter(client, { limit: 3, window: 60_000, prefix });
  const takeBoth = () => Promise.all(["a", "b"].map((key) => limiter.take(key)));
  await takeBoth();
  const move = await cluster.beginMove(prefix);
  onTestFinished(() => move.finish());
  await move.moveKeys(`${prefix}60000:a`);
  expect((await takeBoth()).map(({ remaining }) => remaining)).toEqual([1, 1]);
});

async function useEachLease(redlock, name) {
  const work = async (lock) => void (await lock.extend());
  const semaphore = new Semaphore(redlock, name, { limit: 2 });
  const lock = new ReadWriteLock(redlock, name);
  await Promise.all(
    times(4, () => [semaphore.withPermit(work), lock.withRead(work), lock.withWrite(work)]).flat(),
  );
  const runs = await Promise.all(times(2, () => once(redlock, name, work, { wait: 50_000 })));
  return runs.map(({ status }) => status).sort();
}

test.each(["plain", "a{tag}b", "odd}{"])("a cluster serves as a lock node for %s", async (name) => {
  const [, , , connect] = CLIENTS.at(-1);
  const redlock = open([await connect(servers.server(true))]);
  expect(await useEachLease(redlock, name)).toEqual(["done", "ran"]);
});

test("the lock's ACL rule is enough for the recipes", async () => {
  const nodes = await start(1);
  await nodes[0].command("ACL", "SETUSER", "default", "-@all", ...ACL_COMMANDS.split(" "));
  expect(await useEachLease(open(nodes), "name")).toEqual(["done", "ran"]);
});
