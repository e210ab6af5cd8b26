import { createRedlock, IoredisAdapter, NodeRedisAdapter } from "redlock-universal";
import { ioredisClients, nodeRedisClients } from "./clients.js";
import { type Calls, mutex, type Settings } from "./contender.js";

export async function openUniversal(
  client: "ioredis" | "pipelining" | "node-redis",
  { urls, prefix, ttl, retryDelay }: Settings,
): Promise<Calls> {
  const adapters =
    client === "node-redis"
      ? (await nodeRedisClients(urls)).map((one) => new NodeRedisAdapter(one))
      : (await ioredisClients(urls, client === "pipelining")).map((one) => new IoredisAdapter(one));
  const retryAttempts = retryDelay === undefined ? 0 : Number.MAX_SAFE_INTEGER;
  const lockFor = (name: string) =>
    createRedlock({ adapters, key: prefix + name, ttl, retryAttempts, retryDelay });

  return {
    mutex: mutex({
      async acquire(name) {
        const lock = lockFor(name);
        return { lock, handle: await lock.acquire() };
      },
      extend: async (held) => ((await held.lock.extend(held.handle, ttl)) ? held : null),
      release: ({ lock, handle }) => lock.release(handle),
    }),
    withLock: (name, work) => lockFor(name).using(work),
  };
}
