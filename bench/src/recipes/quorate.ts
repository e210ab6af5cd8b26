import { type Lock, Redlock } from "@quorate/core";
import { Cache, lead, once, RateLimiter, ReadWriteLock, Semaphore } from "@quorate/recipes";
import type { Settings } from "../contenders/contender.js";
import type { Operation } from "../load/workloads.js";
import { times } from "../support/lists.js";
import { dataClient, KEPT_MS, RATE_LIMIT } from "./shared.js";

type Naming = (name: string) => string;

const nothing = () => true;

function onLocks(open: (redlock: Redlock, settings: Settings) => Operation | Promise<Operation>) {
  return async (settings: Settings) => {
    const { urls, prefix, ttl } = settings;
    const redlock = new Redlock(urls, { prefix, ttl, wait: Infinity });
    await redlock.ready();
    return open(redlock, settings);
  };
}

export const semaphore = (limit: number, taken: number) =>
  onLocks(async (redlock, { ttl }) => {
    const permits = new Semaphore(redlock, "pool", { limit });
    const fixedLease = { ttl };
    await Promise.all(times(taken, () => permits.acquire()));
    return { begin: () => permits.acquire(fixedLease), end: (permit: Lock) => permit.release() };
  });

export const readWrite = (writeEvery: number) =>
  onLocks((redlock) => {
    const lock = new ReadWriteLock(redlock, "document");
    let calls = 0;
    return {
      begin: () => (++calls % writeEvery === 0 ? lock.withWrite(nothing) : lock.withRead(nothing)),
    };
  });

export const leading = (officeOf: Naming) =>
  onLocks((redlock) => ({ begin: (name) => lead(redlock, officeOf(name), nothing) }));

export const runningOnce = (idOf: Naming) =>
  onLocks((redlock) => ({ begin: (name) => once(redlock, idOf(name), nothing) }));

const openCache = async (redlock: Redlock, settings: Settings) =>
  new Cache(redlock, await dataClient(settings), { ttl: KEPT_MS, prefix: settings.prefix });

export const cacheHits = (value: unknown) =>
  onLocks(async (redlock, settings) => {
    const cache = await openCache(redlock, settings);
    await cache.get("hot", () => value);
    const missed = () => Promise.reject(new Error("the entry was missing"));
    return { begin: () => cache.get("hot", missed) };
  });

export const cacheMisses = onLocks(async (redlock, settings) => {
  const cache = await openCache(redlock, settings);
  return { begin: (name) => cache.get(name, nothing) };
});

export const rateLimit = (keyOf: Naming) => async (settings: Settings) => {
  const options = { limit: RATE_LIMIT, window: KEPT_MS, prefix: settings.prefix };
  const limiter = new RateLimiter(await dataClient(settings), options);
  return { begin: (name: string) => limiter.take(keyOf(name)) };
};
