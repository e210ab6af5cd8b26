import type { Keyspace } from "./keyspace.js";
import { type Reply, ReplyError } from "./reply.js";

type Command = (keys: Keyspace, key: string, args: string[]) => Reply;

function integer(text: string | undefined): number {
  if (/^-?\d+$/.test(text ?? "")) return Number(text);
  throw new ReplyError("ERR value is not an integer or out of range");
}

const score = (text = "") => Number(text.replace("inf", "Infinity"));

/** Sets members from a flat list of pairs, and counts the new ones. */
function fill<Value>(
  collection: Map<string, Value>,
  args: string[],
  read: (first: string, second: string) => [string, Value],
): number {
  const before = collection.size;
  for (let at = 0; at < args.length; at += 2) {
    collection.set(...read(args[at] as string, args[at + 1] as string));
  }
  return collection.size - before;
}

function rangeByScore(keys: Keyspace, key: string, [min, max, ...options]: string[]): string[] {
  const limit = options.indexOf("LIMIT");
  const from = limit < 0 ? 0 : integer(options[limit + 1]);
  const count = limit < 0 ? -1 : integer(options[limit + 2]);
  return [...(keys.read(key, "zset") ?? [])]
    .filter(([, value]) => value >= score(min) && value <= score(max))
    .sort(([a, first], [b, second]) => first - second || (a < b ? -1 : 1))
    .slice(from, count < 0 ? undefined : from + count)
    .flatMap(([member, value]) => (options.includes("WITHSCORES") ? [member, `${value}`] : member));
}

/** The commands on keys, in the forms that the scripts use. */
export const commands: Record<string, Command | undefined> = {
  GET: (keys, key) => keys.read(key, "string") ?? null,

  MGET: (keys, key, more) =>
    [key, ...more].map((each) => {
      const value = keys.entry(each)?.value;
      return typeof value === "string" ? value : null;
    }),

  SET(keys, key, [value = "", ...options]) {
    const old = keys.entry(key);
    const px = options.indexOf("PX");
    const ttl = px < 0 ? Infinity : integer(options[px + 1]);
    if (ttl <= 0) throw new ReplyError("ERR invalid expire time in 'set' command");
    if (old && options.includes("NX")) return null;
    const expiresAt = old && options.includes("KEEPTTL") ? old.expiresAt : keys.now + ttl;
    keys.write(key, "string", value, expiresAt);
    return true;
  },

  INCR(keys, key) {
    const value = integer(keys.read(key, "string") ?? "0") + 1;
    keys.write(key, "string", `${value}`, keys.entry(key)?.expiresAt ?? Infinity);
    return value;
  },

  BITFIELD(keys, key, [verb, type, offset = "", value]) {
    if (verb !== "SET" || type !== "i64") throw new Error("Only BITFIELD SET i64 is simulated.");
    const fields = keys.open(key, "fields");
    const before = fields.get(offset) ?? 0;
    fields.set(offset, integer(value));
    return [before];
  },

  DEL: (keys, key, more) => [key, ...more].filter((each) => keys.delete(each)).length,

  PTTL(keys, key) {
    const expiresAt = keys.entry(key)?.expiresAt;
    return expiresAt === undefined ? -2 : expiresAt === Infinity ? -1 : expiresAt - keys.now;
  },

  PEXPIRE(keys, key, [ms]) {
    const ttl = integer(ms);
    const entry = keys.entry(key);
    if (!entry) return 0;
    if (ttl > 0) entry.expiresAt = keys.now + ttl;
    else keys.delete(key);
    return 1;
  },

  HGET: (keys, key, [field = ""]) => keys.read(key, "hash")?.get(field) ?? null,

  HMGET(keys, key, fields) {
    const hash = keys.read(key, "hash");
    return fields.map((field) => hash?.get(field) ?? null);
  },

  HVALS: (keys, key) => [...(keys.read(key, "hash")?.values() ?? [])],
  HSET: (keys, key, args) => fill(keys.open(key, "hash"), args, (field, value) => [field, value]),
  HDEL: (keys, key, fields) => keys.remove(key, "hash", fields),

  ZADD: (keys, key, args) =>
    fill(keys.open(key, "zset"), args, (value, member) => [member, score(value)]),
  ZREM: (keys, key, members) => keys.remove(key, "zset", members),
  ZCARD: (keys, key) => keys.read(key, "zset")?.size ?? 0,
  ZSCORE: (keys, key, [member = ""]) => keys.read(key, "zset")?.get(member)?.toString() ?? null,
  ZRANGEBYSCORE: rangeByScore,
  ZREMRANGEBYSCORE: (keys, key, range) => keys.remove(key, "zset", rangeByScore(keys, key, range)),
};
