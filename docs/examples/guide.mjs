import assert from "node:assert/strict";
import { LockBusyError, LockLostError, QuorumUnavailableError, Redlock } from "quorate";
import { startNodes } from "quorate/testkit";
import { createClient } from "redis";

const nodes = await startNodes(3);
const { urls } = nodes;
const done = [];
const work = async (what) => done.push(what);

const redlock = new Redlock([urls[0], urls[1], createClient({ url: urls[2] })], { ttl: 5000 });
await redlock.ready(); // optional: fails at start-up rather than at the first lock

const lock = await redlock.acquire("report", { wait: 2000, label: "nightly export" });
try {
  await work("export");
  lock.throwIfLost(); // before each step that must not run twice
  await work("upload");
} finally {
  await lock.release();
}

const outcome = await redlock.tryWithLock("reindex", () => work("reindex"));
if (!outcome.ran) console.log("Someone else is reindexing.");

try {
  await redlock.withLock("order:42", () => work("ship"), { wait: 3000 });
} catch (error) {
  if (error instanceof LockBusyError) console.log("Still taken: try again later.");
  else if (error instanceof QuorumUnavailableError) console.log("Outage:", error.nodes);
  else if (error instanceof LockLostError) console.log("Ran, but maybe not alone:", error.result);
  else throw error;
}

const debit = (account, within) => redlock.withLock(account, () => work(account), { within });

await redlock.withLock(["account:a", "account:b"], async (both) => {
  await debit("account:a", both); // shares the outer lock rather than waiting for it
});

const worker = new Redlock(urls);

const mine = await redlock.acquire("video:7", { label: "transcode" });
const ticket = await mine.handOver(); // a string to send with the job
const theirs = await worker.takeOver(ticket); // in the other process

const { held, label, remainingMs, waiters } = await redlock.inspect("video:7");
for await (const { name } of redlock.list("video:*")) await redlock.forceRelease(name);

assert.deepEqual([held, label, waiters, remainingMs > 0], [true, "transcode", 0, true]);
await assert.rejects(theirs.extend(), LockLostError);
assert.deepEqual(done, ["export", "upload", "reindex", "ship", "account:a"]);
await Promise.all([redlock.close(), worker.close()]);
await nodes.stop();
