import { type Connection, type Endpoint, faultOf, RESERVED } from "@quorate/core/internal";
import { missingRights } from "./rights.js";

const SILENCE_MS = 2000;
const SCAN_MS = 5000;
const ROUND_TRIPS = 5;
const EXAMPLES = 5;

/** What a node says of itself. A field is undefined where it would not say. */
export interface Facts {
  readonly roundTripMs: number;
  readonly server: string | undefined;
  readonly version: string | undefined;
  readonly runId: string | undefined;
  readonly role: string | undefined;
  readonly persistence: string | undefined;
  /** The policy, or "none" if it never evicts. */
  readonly eviction: string | undefined;
  readonly evictedKeys: number | undefined;
  readonly missingRights: string[];
  readonly withoutExpiry: { count: number; examples: string[]; complete: boolean } | undefined;
}

/** Resolves to the facts, or to why there are none. It changes nothing on the node. */
export async function examine(endpoint: Endpoint, prefix: string): Promise<Facts | string> {
  let fail = (_: unknown) => {};
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const silence = setTimeout(fail, SILENCE_MS, `no answer within ${SILENCE_MS} ms`);
  const connection = endpoint.connect(fail);
  const ask: Ask = async (...command) => {
    const reply = await connection.send(command).catch(() => undefined);
    silence.refresh();
    return reply as never;
  };
  try {
    return await Promise.race([failed, gather(connection, ask, prefix)]);
  } catch (error) {
    return faultOf(error, "down", prefix).reason;
  } finally {
    clearTimeout(silence);
    connection.close();
  }
}

/** Resolves to undefined if the node refuses. */
type Ask = <Reply>(...command: string[]) => Promise<Reply | undefined>;

async function gather(connection: Connection, ask: Ask, prefix: string): Promise<Facts> {
  await connection.opened;
  const roundTripMs = await roundTrip(ask);
  const lines = ((await ask<string>("INFO")) ?? "").matchAll(/^(\w+):(.*)$/gm);
  const info: Record<string, string | undefined> = Object.fromEntries(
    Array.from(lines, ([, field, value]) => [field, value]),
  );
  const evicts = info.maxmemory !== "0" && info.maxmemory_policy !== "noeviction";
  return {
    roundTripMs,
    server: info.server_name ?? (info.redis_version && "redis"),
    version: info.valkey_version ?? info.redis_version,
    runId: info.run_id,
    role: info.role?.replace("slave", "replica"),
    persistence: await persistence(ask, info.aof_enabled),
    eviction: evicts ? info.maxmemory_policy : "none",
    evictedKeys: info.evicted_keys ? Number(info.evicted_keys) : undefined,
    // Without a prefix, nothing tells a lock from the user's data.
    withoutExpiry: prefix ? await withoutExpiry(ask, prefix) : undefined,
    missingRights: await missingRights(connection, prefix),
  };
}

async function roundTrip(ask: Ask): Promise<number> {
  const times: number[] = [];
  while (times.length < ROUND_TRIPS) {
    const start = performance.now();
    await ask("TIME");
    times.push(performance.now() - start);
  }
  return Number(times.sort((a, b) => a - b)[ROUND_TRIPS >> 1]?.toFixed(2));
}

async function persistence(ask: Ask, aof: string | undefined): Promise<string | undefined> {
  const setting = async (name: string) => (await ask<string[]>("CONFIG", "GET", name))?.[1];
  if (aof === "1") return `aof ${(await setting("appendfsync")) ?? ""}`.trim();
  const schedule = await setting("save");
  if (schedule === undefined) return aof && "no aof";
  return schedule ? "snapshots" : "none";
}

async function withoutExpiry(ask: Ask, prefix: string): Promise<Facts["withoutExpiry"]> {
  const pattern = `${prefix.replace(/[*?[\]\\]/g, "\\$&")}*`;
  const deadline = performance.now() + SCAN_MS;
  const names = new Set<string>();
  let cursor = "0";
  do {
    const page = await ask<[string, string[]]>("SCAN", cursor, "MATCH", pattern, "COUNT", "1000");
    if (!page) return undefined;
    cursor = page[0];
    const keys = page[1].filter((key) => !key.includes(RESERVED));
    const expiries = await Promise.all(keys.map((key) => ask<number>("PTTL", key)));
    if (expiries.includes(undefined)) return undefined;
    for (const key of keys.filter((_, at) => expiries[at] === -1)) names.add(key);
  } while (cursor !== "0" && performance.now() < deadline);
  return { count: names.size, examples: [...names].slice(0, EXAMPLES), complete: cursor === "0" };
}
