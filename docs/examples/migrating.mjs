import assert from "node:assert/strict";
import { Redis } from "ioredis5";
import { Redlock } from "quorate";
import { startNodes } from "quorate/testkit";
import OldRedlock from "redlock5";

const nodes = await startNodes(3);
const clients = nodes.urls.map((url) => new Redis(url));
const old = new OldRedlock(clients, { retryCount: 0 });

const redlock = new Redlock(clients, { prefix: "" });

async function charge(signal) {
  signal.throwIfAborted();
  assert.equal(await redlock.tryAcquire("order:42"), null);
  await assert.rejects(old.acquire(["order:42"], 5000), { name: "ExecutionError" });
}

// redlock 5
await old.using(["order:42"], 5000, (signal) => charge(signal));
// quorate
await redlock.withLock("order:42", ({ signal }) => charge(signal), { ttl: 5000 });

await redlock.close();
await Promise.all(clients.map((client) => client.quit()));
await nodes.stop();
