import assert from "node:assert/strict";
import { Redlock } from "quorate";
import { startNodes } from "quorate/testkit";

const nodes = await startNodes(3);
let sent = 0;
const sendInvoices = async () => sent++;

// Every host's scheduler fires at about the same time.
async function onSchedule() {
  const redlock = new Redlock(nodes.urls);
  await redlock.tryWithLock("cron:invoices", sendInvoices, {
    minHold: 30_000, // longer than the hosts' clocks differ, shorter than the job's period
    maxHold: 600_000, // a job that hangs lets go in the end
  });
  await redlock.close();
}

await Promise.all([onSchedule(), onSchedule(), onSchedule()]);
await onSchedule(); // a host whose clock is behind
assert.equal(sent, 1);
await nodes.stop();
