import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { Redlock } from "quorate";
import { startNodes } from "quorate/testkit";

const nodes = await startNodes(3);
const service = fork(new URL("hosts/service.mjs", import.meta.url), nodes.urls);
await once(service, "message");
service.kill("SIGTERM");
assert.deepEqual(await once(service, "exit"), [0, null]);

// It released on its way out, so a successor need not wait for the lease.
const successor = new Redlock(nodes.urls);
assert.notEqual(await successor.tryAcquire("settlement"), null);
await successor.close();
await nodes.stop();
