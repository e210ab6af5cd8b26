// 5 000 buyers reach 8 processes, and there are 100 items.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { startNodes } from "quorate/testkit";

const [lockNodes, storageNodes] = await Promise.all([startNodes(3), startNodes(1)]);
const [storage] = storageNodes;
const shops = Array.from({ length: 8 }, () =>
  fork(new URL("flash-sale/shop.mjs", import.meta.url), [storage.url, ...lockNodes.urls]),
);
const buyersOf = (shop) => Array.from({ length: 625 }, (_, at) => shops.indexOf(shop) * 625 + at);

const answer = (shop) =>
  new Promise((resolve, reject) => {
    shop.once("message", resolve).once("exit", () => reject(new Error("A shop ended early.")));
  });

function serve(shop, way, more = {}) {
  shop.send({ way, buyers: buyersOf(shop), ...more });
  return answer(shop);
}

async function sell(way, open = shops) {
  const sold = await Promise.all(open.map((shop) => serve(shop, way)));
  return sold.reduce((sum, some) => sum + some);
}

await Promise.all(shops.map(answer));

await storage.command("SET", "stock", 100);
const oversold = await sell("unguarded");
console.log(`No lock: sold ${oversold} of 100.`);
assert.ok(oversold > 100);

await storage.command("SET", "stock", 100);
const counted = await sell("atomic");
console.log(`Atomic decrement: sold ${counted} of 100.`);
assert.equal(counted, 100);

// One shop dies between its read and its write, and a lock node dies too.
await storage.command("SET", "sale", JSON.stringify({ stock: 100, buyers: [] }));
const [victim, ...survivors] = shops;
assert.equal(await serve(victim, "locked", { hangs: true }), "holding");
const selling = sell("locked", survivors);
victim.kill("SIGKILL");
await lockNodes[0].kill();
const sold = (await selling) + (await serve(survivors[0], "locked", { buyers: buyersOf(victim) }));
const { stock, buyers } = JSON.parse(await storage.command("GET", "sale"));
console.log(`Fenced lock, with a node and a holder killed: sold ${sold} of 100.`);
assert.deepEqual([sold, new Set(buyers).size, stock], [100, 100, 0]);

for (const shop of survivors) shop.kill("SIGKILL");
await Promise.all([lockNodes.stop(), storageNodes.stop()]);
