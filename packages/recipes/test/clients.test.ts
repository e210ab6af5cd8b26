import { Cache, RateLimiter } from "@quorate/recipes";
import { afterAll, describe, expect, test } from "vitest";
import { CLIENTS, startServers } from "./clients.js";
import { setUp, times } from "./support.js";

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
