import { startCluster, startNodes } from "@quorate/testkit";
import { Cluster as Cluster6, Redis as Redis6 } from "ioredis";
import { Cluster as Cluster5, Redis as Redis5 } from "ioredis5";
import * as redis6 from "redis";
import * as redis5 from "redis5";
import { onTestFinished } from "vitest";
import { nodeRedis } from "./support.js";

export function ioredis(client) {
  client.on("error", () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

const keyPrefix = "app:";
const roots = ({ urls }) => ({ rootNodes: urls.map((url) => ({ url })) });
const buffers = { typeMapping: { [redis6.RESP_TYPES.BLOB_STRING]: Buffer } };

/** Each is [name, whether it needs a cluster, its key prefix, how to connect]. */
export const CLIENTS = [
  ["node-redis 5", false, "", ({ url }) => nodeRedis(redis5.createClient({ url }))],
  [
    "node-redis 6",
    false,
    keyPrefix,
    ({ url }) => nodeRedis(redis6.createClient({ url, keyPrefix, commandOptions: buffers })),
  ],
  ["ioredis 5", false, keyPrefix, ({ url }) => ioredis(new Redis5(url, { keyPrefix }))],
  [
    "ioredis 6",
    false,
    keyPrefix,
    ({ url }) => ioredis(new Redis6(url, { keyPrefix, stringNumbers: true })),
  ],
  ["a node-redis 5 cluster", true, "", (to) => nodeRedis(redis5.createCluster(roots(to)))],
  [
    "a node-redis 6 cluster",
    true,
    keyPrefix,
    (to) => nodeRedis(redis6.createCluster({ ...roots(to), keyPrefix })),
  ],
  [
    "an ioredis 5 cluster",
    true,
    keyPrefix,
    ({ urls }) => ioredis(new Cluster5(urls, { keyPrefix })),
  ],
  [
    "an ioredis 6 cluster",
    true,
    keyPrefix,
    ({ urls }) => ioredis(new Cluster6(urls, { keyPrefix, enableAutoPipelining: true })),
  ],
];

export async function startServers() {
  const [single, cluster] = await Promise.all([startNodes(1), startCluster({ shards: 3 })]);
  return {
    server: (clustered) => (clustered ? cluster : single[0]),
    holderOf: (clustered, key) => (clustered ? cluster.masterOf(key) : single[0]),
    stop: () => Promise.all([single.stop(), cluster.stop()]),
  };
}
