import { createClient, createCluster } from "@redis/client";

// Every client reconnects by itself; the calls that fail meanwhile are what gets counted.
const ignore = () => {};

export const nodeRedisClients = (urls: string[]) =>
  Promise.all(urls.map((url) => createClient({ url }).on("error", ignore).connect()));

export const clusterClients = (urls: string[]) =>
  Promise.all(
    urls.map((url) =>
      createCluster({ rootNodes: [{ url }] })
        .on("error", ignore)
        .connect(),
    ),
  );

export async function ioredisClients(urls: string[], enableAutoPipelining = false) {
  const { Redis } = await import("ioredis");
  const clients = urls.map((url) => new Redis(url, { enableAutoPipelining }).on("error", ignore));
  await Promise.all(clients.map((client) => client.ping()));
  return clients;
}
