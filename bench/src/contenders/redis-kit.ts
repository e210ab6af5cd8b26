import { Redlock } from "@redis-kit/lock";
import { nodeRedisClients } from "./clients.js";
import { type Calls, mutex, type Settings } from "./contender.js";

export async function openRedisKit({ urls, prefix, ttl, retryDelay }: Settings): Promise<Calls> {
  const clients = (await nodeRedisClients(urls)) as unknown as ConstructorParameters<
    typeof Redlock
  >[0];
  const redlock = new Redlock(clients, {
    maxRetryAttempts: retryDelay === undefined ? 0 : Number.POSITIVE_INFINITY,
    // It only adds its jitter, so this averages the same delay as the other peers'.
    retryDelayMs: 0,
    retryJitterMs: 2 * (retryDelay ?? 0),
  });
  const renewing = { extensionThresholdMs: ttl / 10 };
  return {
    mutex: mutex({
      acquire: (name) => redlock.acquire(prefix + name, ttl),
      acquireAll: (names) =>
        redlock.acquire(
          names.map((name) => prefix + name),
          ttl,
        ),
      extend: async (lock) => ((await lock.extend(ttl)) ? lock : null),
      release: (lock) => lock.release(),
    }),
    withLock: (name, work) => redlock.withLock(prefix + name, ttl, work, renewing),
  };
}
