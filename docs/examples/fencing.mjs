import assert from "node:assert/strict";
import { Redlock } from "quorate";
import { FencedRedlock, FencedStore, StaleTokenError } from "quorate/fencing";
import { startNodes } from "quorate/testkit";
import { createClient } from "redis";

const [nodes, storage] = await Promise.all([startNodes(3), startNodes(1)]);
const { urls } = nodes;
const client = await createClient({ url: storage[0].url }).connect();
await client.set("stock:42", "10");

const redlock = new Redlock(urls);
const fenced = new FencedRedlock(redlock);
const store = new FencedStore(client);

// This holder reads, and then stalls until its lease has run out.
const stalled = await fenced.acquire("stock:42", { ttl: 1000 });
const staleCount = Number(await store.get("stock:42", stalled.token));

await fenced.withLock("stock:42", async ({ token }) => {
  const count = Number(await store.get("stock:42", token));
  await store.set("stock:42", String(count - 1), token);
});

await assert.rejects(store.set("stock:42", String(staleCount - 5), stalled.token), StaleTokenError);
assert.equal(await client.get("stock:42"), "9");

await Promise.all([redlock.close(), client.close()]);
await Promise.all([nodes.stop(), storage.stop()]);
