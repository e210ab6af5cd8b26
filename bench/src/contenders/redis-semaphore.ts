import type { Redis } from "ioredis";
import { type LockOptions, RedlockMutex } from "redis-semaphore";
import { type Calls, mutex, type Settings } from "./contender.js";

export function openRedisSemaphore(clients: Redis[], { prefix, ttl, retryDelay }: Settings): Calls {
  const renewing: LockOptions = {
    lockTimeout: ttl,
    ...(retryDelay === undefined
      ? { acquireAttemptsLimit: 1 }
      : { acquireTimeout: Number.POSITIVE_INFINITY, retryInterval: retryDelay }),
  };
  const fixedLease = { ...renewing, refreshInterval: 0 };

  async function acquire(name: string, options: LockOptions) {
    const lock = new RedlockMutex(clients, name, options);
    // It would put "mutex:" before our prefix, and ioredis's keyPrefix would slow it down.
    (lock as unknown as { _key: string })._key = prefix + name;
    return (await lock.tryAcquire()) ? lock : null;
  }

  return {
    mutex: mutex({
      acquire: (name) => acquire(name, fixedLease),
      release: (lock) => lock.release(),
    }),
    async withLock(name, work) {
      const lock = await acquire(name, renewing);
      try {
        return lock && (await work());
      } finally {
        await lock?.release();
      }
    },
  };
}
