// Locks the stock and reads it, reports, and sells some when told to. It never asks whether it
// still has the lock, like a holder that was paused just after asking.
import { once } from "node:events";
import { Redlock } from "@quorate/core";
import { FencedRedlock, FencedStore, StaleTokenError } from "@quorate/fencing";

async function inRedis(url) {
  const { createClient } = await import("redis");
  const store = new FencedStore(await createClient({ url }).connect());
  return {
    read: async (token) => Number(await store.get("stock", token)),
    write: (count, token) =>
      store.set("stock", String(count), token).then(
        () => "written",
        (error) => (error instanceof StaleTokenError ? "refused" : Promise.reject(error)),
      ),
  };
}

async function inPostgres(connectionString) {
  const { Pool } = await import("pg");
  const db = new Pool({ connectionString });
  return {
    async read(token) {
      const sql = "UPDATE stock SET fence = $1 WHERE id = $2 AND fence <= $1 RETURNING count";
      return (await db.query(sql, [token, 42])).rows[0].count;
    },
    async write(count, token) {
      const sql = "UPDATE stock SET count = $3, fence = $1 WHERE id = $2 AND fence <= $1";
      return (await db.query(sql, [token, 42, count])).rowCount === 1 ? "written" : "refused";
    },
  };
}

process.on("disconnect", () => process.exit());
const [storageUrl, ...urls] = process.argv.slice(2);
const storage = await (storageUrl.startsWith("postgres:") ? inPostgres : inRedis)(storageUrl);
const fenced = new FencedRedlock(new Redlock(urls, { ttl: 1000, nodeTimeout: 1000, wait: 50_000 }));

const { token } = await fenced.acquire("stock");
const count = await storage.read(token);
process.send({ token, count });
for (;;) {
  const [sold] = await once(process, "message");
  process.send(await storage.write(count - sold, token));
}
