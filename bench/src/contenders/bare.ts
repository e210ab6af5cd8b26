import { randomUUID } from "node:crypto";
import { nodeRedisClients } from "./clients.js";
import { type Calls, mutex, type Settings } from "./contender.js";

const RELEASE = `return redis.call("GET", KEYS[1]) == ARGV[1] and redis.call("DEL", KEYS[1]) or 0`;

/** One command per node and step, with no timeout, retry or validity: a floor, and not a lock. */
export async function openBare({ urls, prefix, ttl }: Settings): Promise<Calls> {
  const clients = await nodeRedisClients(urls);
  const [sha] = await Promise.all(clients.map((client) => client.scriptLoad(RELEASE)));
  const release = String(sha);
  const lease = String(ttl);

  async function majorityAccepts(command: string[]): Promise<boolean> {
    const replies = await Promise.all(clients.map((client) => client.sendCommand(command)));
    return replies.filter(Boolean).length > clients.length / 2;
  }

  return {
    mutex: mutex({
      async acquire(name) {
        const key = prefix + name;
        const value = randomUUID();
        const won = await majorityAccepts(["SET", key, value, "NX", "PX", lease]);
        return won ? { key, value } : null;
      },
      release: ({ key, value }) => majorityAccepts(["EVALSHA", release, "1", key, value]),
    }),
  };
}
