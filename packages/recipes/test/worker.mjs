import { setTimeout as sleep } from "node:timers/promises";
import { Redlock } from "@quorate/core";
import { createClient } from "@redis/client";
import { Cache, lead, once, RateLimiter, ReadWriteLock, Semaphore } from "../dist/index.js";

const { job, urls, data, together, ttl, ...options } = JSON.parse(process.argv[2]);
const redlock = new Redlock(urls, { wait: 50_000, ttl });
const redis = await createClient({ url: data }).connect();
const many = (count, work) => Promise.all(Array.from({ length: count }, (_, at) => work(at)));
const forever = () => new Promise(() => {});

async function until(key, count) {
  while (Number(await redis.get(key)) < count) await sleep(2);
}

/** Adds the weight to a shared count for a moment, and gives the count that it made. */
async function visit(weight) {
  const inside = await redis.incrBy("inside", weight);
  if ((await redis.incr("progress")) === 20) await until("failed", 1);
  await sleep(2);
  await redis.decrBy("inside", weight);
  return inside;
}

async function repeat(count, work) {
  const results = [];
  while (results.length < count) results.push(await work());
  return results;
}

const jobs = {
  async permits() {
    const semaphore = new Semaphore(redlock, "pool", { limit: options.limit });
    return (await many(5, () => repeat(15, () => semaphore.withPermit(() => visit(1))))).flat();
  },
  async grabPermits() {
    const semaphore = new Semaphore(redlock, "pool", { limit: options.limit });
    const permits = await many(options.count, () => semaphore.tryAcquire({ ttl: 60_000 }));
    return permits.filter(Boolean).length;
  },
  async readAndWrite() {
    const lock = new ReadWriteLock(redlock, "doc");
    const [reads, writes] = await Promise.all([
      many(4, () => repeat(15, () => lock.withRead(() => visit(1)))),
      repeat(15, () => lock.withWrite(() => visit(1000))),
    ]);
    return { reads: reads.flat(), writes };
  },
  readForever: () =>
    new ReadWriteLock(redlock, "doc").withRead(() => redis.incr("progress").then(forever)),
  lead() {
    const stop = new AbortController();
    process.once("SIGTERM", () => stop.abort());
    const serve = async (signal) => {
      await redis.rPush("terms", `+${process.pid}`);
      await sleep(60_000, undefined, { signal }).catch(() => {});
      await redis.rPush("terms", `-${process.pid}`);
    };
    return lead(redlock, "boss", serve, { signal: stop.signal }).then(() => "stopped");
  },
  async once() {
    let id = 0;
    const run = (key) => once(redlock, key, () => redis.rPush("runs", key).then(() => visit(1)));
    return repeat(60, async () => (await run(`event:${id++}`)).status);
  },
  async stampede() {
    const cache = new Cache(redlock, redis, { ttl: 60_000 });
    const load = async () => {
      await redis.incr("loads");
      await until("missed", together);
      return { price: 7 };
    };
    const gets = many(2500, () => cache.get("product", load));
    await sleep(1);
    await redis.incr("missed");
    return (await gets).filter(({ price }) => price === 7).length;
  },
  async take() {
    const limiter = new RateLimiter(redis, { limit: options.limit, window: 600_000 });
    const results = (await many(50, () => repeat(20, () => limiter.take("user")))).flat();
    return results.filter(({ allowed }) => allowed).map(({ remaining }) => remaining);
  },
};

if (together) {
  await redlock.ready({ wait: options.locksDown ? 0 : 50_000 }).catch(() => {});
  await redis.incr("ready");
  await until("ready", together);
}
const result = await jobs[job]();
await redlock.close();
redis.destroy();
process.send(result, () => process.disconnect());
