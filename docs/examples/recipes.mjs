import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import bloomFilters from "bloom-filters";
import { Redlock } from "quorate";
import { Cache, lead, once, RateLimiter, ReadWriteLock, Semaphore } from "quorate/recipes";
import { startNodes } from "quorate/testkit";
import { createClient } from "redis";

const [nodes, storage] = await Promise.all([startNodes(3), startNodes(1)]);
const redlock = new Redlock(nodes.urls);
const client = await createClient({ url: storage[0].url }).connect();
const inParallel = (count, work) => Promise.all(Array.from({ length: count }, work));

{
  let [rendering, most] = [0, 0];
  const render = async () => {
    most = Math.max(most, ++rendering);
    await sleep(10);
    rendering--;
  };
  const renderers = new Semaphore(redlock, "renderers", { limit: 4 });
  await inParallel(12, async () => {
    await renderers.withPermit((permit) => render({ signal: permit.signal }));
  });
  assert.ok(most <= 4);
}

{
  const catalogue = new ReadWriteLock(redlock, "catalogue");
  await catalogue.withWrite(() => client.set("catalogue", "spring"));
  const edition = await catalogue.withRead(() => client.get("catalogue"));
  assert.equal(edition, "spring");
}

{
  let rounds = 0;
  const dispatchDueJobs = async () => ++rounds === 1 && shutdown.abort();
  const shutdown = new AbortController();
  async function schedule(signal) {
    while (!signal.aborted) {
      await dispatchDueJobs();
      await sleep(1000, undefined, { signal });
    }
  }
  await lead(redlock, "scheduler", schedule, { signal: shutdown.signal });
  assert.equal(rounds, 1);
}

{
  const fulfil = (event) => client.rPush("fulfilled", event.id);
  const WEEK = 7 * 24 * 60 * 60 * 1000;
  async function onWebhook(event) {
    const { status } = await once(redlock, `webhook:${event.id}`, () => fulfil(event), {
      remember: WEEK,
    });
    // The first delivery may yet fail, so the sender must try again later.
    return status === "running" ? 409 : 200;
  }
  await inParallel(5, () => onWebhook({ id: "a1" }));
  assert.equal(await onWebhook({ id: "a1" }), 200);
  assert.equal(await client.lLen("fulfilled"), 1);
}

{
  const productIds = ["42"];
  let queries = 0;
  const findProduct = async (id) => {
    queries++;
    return { id, price: 7 };
  };
  const known = bloomFilters.BloomFilter.create(100_000, 0.01);
  for (const id of productIds) known.add(id);

  const products = new Cache(redlock, client, {
    prefix: "product:",
    ttl: 60_000,
    mightExist: (id) => known.has(id),
  });
  const product = await products.get("42", findProduct);
  await products.delete("42"); // after changing it in the database

  assert.deepEqual(product, { id: "42", price: 7 });
  await inParallel(1000, () => products.get("42", findProduct));
  assert.equal(await products.get("no such id", findProduct), null);
  assert.equal(queries, 2);
}

{
  const limiter = new RateLimiter(client, { limit: 100, window: 60_000 });
  async function onRequest(userId) {
    const { allowed, retryAfterMs } = await limiter.take(userId);
    if (allowed) return { status: 200 };
    return { status: 429, headers: { "Retry-After": Math.ceil(retryAfterMs / 1000) } };
  }
  const responses = await inParallel(150, () => onRequest("user:7"));
  assert.equal(responses.filter(({ status }) => status === 200).length, 100);
}

await redlock.close();
client.destroy();
await Promise.all([nodes.stop(), storage.stop()]);
