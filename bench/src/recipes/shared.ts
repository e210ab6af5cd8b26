import { nodeRedisClients } from "../contenders/clients.js";
import type { Settings } from "../contenders/contender.js";

export const PEER_PACKAGES = ["redis-semaphore", "rate-limiter-flexible", "ioredis"];
/** Nothing that a run stores expires during it. */
export const KEPT_MS = 3_600_000;
/** No take is refused. */
export const RATE_LIMIT = 1e12;

/** Cached values and counts live on the first node. */
export async function dataClient({ urls }: Settings) {
  const [client] = await nodeRedisClients(urls.slice(0, 1));
  return client as NonNullable<typeof client>;
}
