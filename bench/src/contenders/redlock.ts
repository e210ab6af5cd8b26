import type { Redis } from "ioredis";
import { type Calls, mutex, type Settings } from "./contender.js";

interface PeerLock {
  extend(ttl: number): Promise<PeerLock>;
}

/** What redlock 4, redlock 5 and its fork have in common. */
interface PeerRedlock {
  acquire(keys: string[], ttl: number): Promise<PeerLock>;
  release(lock: PeerLock): Promise<unknown>;
  using?(keys: string[], ttl: number, work: () => Promise<true>): Promise<unknown>;
}

export async function openRedlock(
  library: string,
  clients: Redis[],
  { prefix, ttl, retryDelay }: Settings,
): Promise<Calls> {
  const exported = await import(library);
  const redlock: PeerRedlock = new (exported.Redlock ?? exported.default)(clients, {
    retryCount: retryDelay === undefined ? 0 : -1,
    retryDelay,
    retryJitter: retryDelay,
    // The fork selects a database inside its scripts.
    db: clients[0]?.options.db,
  });
  const using = redlock.using?.bind(redlock);
  return {
    mutex: mutex({
      acquire: (name) => redlock.acquire([prefix + name], ttl),
      acquireAll: (names) =>
        redlock.acquire(
          names.map((name) => prefix + name),
          ttl,
        ),
      extend: (lock) => lock.extend(ttl),
      release: (lock) => redlock.release(lock),
    }),
    withLock: using && ((name, work) => using([prefix + name], ttl, work)),
  };
}
