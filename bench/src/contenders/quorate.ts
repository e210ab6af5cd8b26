import { Redlock } from "@quorate/core";
import { FencedRedlock } from "@quorate/fencing";
import { type Calls, mutex, type Settings } from "./contender.js";

type Nodes = ConstructorParameters<typeof Redlock>[0];

export function openQuorate(nodes: Nodes, { prefix, ttl, wait }: Settings): Calls {
  const redlock = new Redlock(nodes, { prefix, ttl, ...(wait !== undefined && { wait }) });
  const fenced = new FencedRedlock(redlock);
  const fixedLease = { ttl };
  return {
    ready: () => redlock.ready(),
    mutex: mutex({
      acquire: (name) => redlock.acquire(name, fixedLease),
      tryAcquire: (name) => redlock.tryAcquire(name, fixedLease),
      acquireAll: (names) => redlock.acquire(names, fixedLease),
      extend: (lock) => lock.extend(ttl),
      release: (lock) => lock.release(),
    }),
    fenced: mutex({
      acquire: (name) => fenced.acquire(name, fixedLease),
      release: (lock) => lock.release(),
    }),
    withLock: (name, work) => redlock.withLock(name, work),
    observer: {
      hold: (name) => redlock.acquire(name),
      isHeld: async (name) => (await redlock.inspect(name)).held,
      list: (pattern) => redlock.list(pattern),
    },
  };
}
