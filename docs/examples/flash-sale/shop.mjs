// One of the shop's processes. It serves the buyers that it is sent, and says how many got an item.
import { Redlock } from "quorate";
import { FencedRedlock, FencedStore, StaleTokenError } from "quorate/fencing";
import { createClient } from "redis";

const [storageUrl, ...lockUrls] = process.argv.slice(2);
const client = await createClient({ url: storageUrl }).connect();
const redlock = new Redlock(lockUrls, { ttl: 3000, nodeTimeout: 1000, wait: 60_000 });
const fenced = new FencedRedlock(redlock);
const store = new FencedStore(client);

async function unguarded() {
  const stock = Number(await client.get("stock"));
  if (stock <= 0) return false;
  await client.set("stock", stock - 1);
  return true;
}

const TAKE_ONE = `
  if tonumber(redis.call('GET', KEYS[1])) <= 0 then return 0 end
  redis.call('DECR', KEYS[1])
  return 1`;

async function atomic() {
  return (await client.eval(TAKE_ONE, { keys: ["stock"] })) === 1;
}

async function locked(buyer, checkPayment) {
  if (JSON.parse(await client.get("sale")).stock === 0) return false;
  return fenced.withLock("sale", async ({ token }) => {
    const { stock, buyers } = JSON.parse(await store.get("sale", token));
    if (stock === 0) return false;
    await checkPayment(buyer);
    const sale = { stock: stock - 1, buyers: [...buyers, buyer] };
    await store.set("sale", JSON.stringify(sale), token);
    return true;
  });
}

/** A stale write changed nothing. A lost lock carries the outcome, which the fence made safe. */
function lockedWithRetry(buyer, checkPayment) {
  return locked(buyer, checkPayment).catch((error) => {
    if (error instanceof StaleTokenError) return lockedWithRetry(buyer, checkPayment);
    if (error.code === "LOCK_LOST") return error.result;
    throw error;
  });
}

const hang = () => new Promise(() => process.send("holding"));

process.on("disconnect", () => process.exit());
process.on("message", async ({ way, buyers, hangs }) => {
  const buy = { unguarded, atomic, locked: lockedWithRetry }[way];
  let sold = 0;
  const till = async () => {
    while (buyers.length > 0) {
      if (await buy(buyers.pop(), hangs ? hang : () => {})) sold++;
    }
  };
  await Promise.all(Array.from({ length: 20 }, till));
  process.send(sold);
});
await redlock.ready();
process.send("ready");
