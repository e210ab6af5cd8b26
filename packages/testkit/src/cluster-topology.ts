import type { TestNode } from "./node.js";
import { untilAgreed, untilReplicating } from "./replication.js";
import { until } from "./until.js";

const SLOT_COUNT = 16_384;

/** The node that starts as master, then its replicas. */
export type Shard = readonly [TestNode, ...TestNode[]];

export function idOf(node: TestNode): Promise<string> {
  return node.command("CLUSTER", "MYID");
}

export async function formCluster(shards: readonly Shard[]): Promise<void> {
  const nodes = shards.flat();
  for (const [index, [master]] of shards.entries()) {
    const first = Math.floor((SLOT_COUNT * index) / shards.length);
    const end = Math.floor((SLOT_COUNT * (index + 1)) / shards.length);
    const slots = Array.from({ length: end - first }, (_, offset) => first + offset);
    await master.command("CLUSTER", "ADDSLOTS", ...slots);
  }
  for (const [index, node] of nodes.entries()) {
    await node.command("CLUSTER", "SET-CONFIG-EPOCH", index + 1);
  }
  // Introducing every pair is quicker than waiting for gossip.
  for (const [index, node] of nodes.entries()) {
    for (const other of nodes.slice(index + 1)) {
      await node.command("CLUSTER", "MEET", other.host, other.port);
    }
  }
  await Promise.all(
    shards.flatMap(([master, ...replicas]) => replicas.map((replica) => attach(replica, master))),
  );
  await untilSettled(nodes);
}

async function attach(replica: TestNode, master: TestNode): Promise<void> {
  const id = await idOf(master);
  await until(`port ${replica.port} to meet its master`, async () =>
    (await replica.command<string>("CLUSTER", "NODES")).includes(id),
  );
  await replica.command("CLUSTER", "REPLICATE", id);
  await untilReplicating(replica, master);
}

/** Waits until the running nodes all serve, and agree on who replicates whom and owns what. */
export async function untilSettled(nodes: readonly TestNode[]): Promise<void> {
  await untilAgreed("the cluster to settle", nodes, async (node) => {
    const info = await node.command<string>("CLUSTER", "INFO");
    if (!info.includes("cluster_state:ok")) return undefined;
    const table = await node.command<string>("CLUSTER", "NODES");
    const rows = table.trim().split("\n");
    return rows.map(roleAndSlots).sort().join("\n");
  });
}

function roleAndSlots(row: string): string {
  const [id, , , masterId, , , , , ...slots] = row.split(" ");
  // Only the two ends of a slot's move list it, in brackets.
  return [id, masterId, ...slots.filter((slot) => !slot.startsWith("["))].join(" ");
}

export function ownerOf(nodes: readonly TestNode[], slot: number): Promise<TestNode> {
  return untilAgreed(`the cluster to agree on slot ${slot}`, nodes, async (node) => {
    const ranges = await node.command<[number, number, [string, number]][]>("CLUSTER", "SLOTS");
    const port = ranges.find(([first, last]) => first <= slot && slot <= last)?.[2][1];
    return nodes.find((candidate) => candidate.port === port);
  });
}
