import { createClient, RedisClient } from "@redis/client";
import type { Endpoint } from "../connection.js";
import { type NodeRedisClient, nodeRedisEndpoint } from "./node-redis.js";

function parse(text: string) {
  const url = text.trim().replace(/^[a-z]+:/i, (scheme) => scheme.toLowerCase());
  if (!url.startsWith("unix:")) {
    // node-redis would ignore these parts, or take localhost for the host.
    const { hostname, pathname, search, hash } = new URL(url);
    if (!/^[^,]+$/.test(hostname) || !/^(\/\d*)?$/.test(pathname) || search || hash) return;
  }
  return RedisClient.parseURL(url);
}

export function urlEndpoint(text: string, argument: string): Endpoint {
  let options: ReturnType<typeof parse>;
  try {
    options = parse(text);
  } catch {
    // The parser's own error carries the URL, and so the password.
  }
  if (!options) {
    throw new TypeError(
      `${argument} is not a Redis URL. Give each node its own string, as ` +
        "redis[s]://[user:password@]host[:port][/database] or unix:///path, " +
        "and percent-encode the password.",
    );
  }
  return nodeRedisEndpoint(
    options as NodeRedisClient["options"],
    (overrides) => createClient({ ...options, RESP: 2, ...overrides }) as NodeRedisClient,
  );
}
