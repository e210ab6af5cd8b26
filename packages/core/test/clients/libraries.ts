import * as ioredis6 from "ioredis";
import * as ioredis5 from "ioredis5";
import * as redis6 from "redis";
import * as redis5 from "redis5";

const addresses = (nodes) => nodes.map(({ host, port }) => ({ host, port }));

/** Making a node-redis client is slow, and a Redlock only copies it. */
function once(make) {
  const made = new Map();
  return (url, options?) => {
    if (options) return make(url, options);
    if (!made.has(url)) made.set(url, make(url));
    return made.get(url);
  };
}

const nodeRedis = (redis, RESP) => ({
  single: once((url, options = {}) => redis.createClient({ url, RESP, ...options })),
  cluster: (cluster, password?) =>
    redis.createCluster({
      rootNodes: addresses(cluster.nodes).map((socket) => ({ socket })),
      defaults: { password },
      RESP,
    }),
  sentinel: ({ name, sentinels }, password?) =>
    redis.createSentinel({
      name,
      sentinelRootNodes: sentinels,
      nodeClientOptions: { password },
      RESP,
    }),
});

const ioredis = ({ Redis, Cluster }, protocol?) => ({
  single: (url, options = {}) => new Redis(url, { lazyConnect: true, protocol, ...options }),
  cluster: (cluster, password?) =>
    new Cluster(addresses(cluster.nodes), { lazyConnect: true, redisOptions: { password } }),
  sentinel: ({ name, sentinels }, password?) =>
    new Redis({ name, sentinels, password, lazyConnect: true }),
});

/** Makers of clients that are not connected, and so need no closing. */
export const libraries = {
  "node-redis 5, RESP2": nodeRedis(redis5, 2),
  "node-redis 5, RESP3": nodeRedis(redis5, 3),
  "node-redis 6, RESP2": nodeRedis(redis6, 2),
  "node-redis 6, RESP3": nodeRedis(redis6, 3),
  "ioredis 5": ioredis(ioredis5),
  "ioredis 6, RESP2": ioredis(ioredis6, 2),
  "ioredis 6, RESP3": ioredis(ioredis6, 3),
};

export const anyLibrary = libraries["node-redis 6, RESP3"];
