import { idOf, untilSettled } from "./cluster-topology.js";
import type { TestNode } from "./node.js";

const BATCH_SIZE = 1_000;
const MIGRATE_TIMEOUT_MS = 30_000;

/** A slot that is MIGRATING on `from` and IMPORTING on `to`. */
export interface SlotMove {
  readonly slot: number;
  readonly from: TestNode;
  readonly to: TestNode;
  /** Moves these keys, or all of the slot's keys if none is named. The slot stays MIGRATING. */
  moveKeys(...keys: (string | Buffer)[]): Promise<void>;
  /** Moves the remaining keys and hands the slot over. */
  finish(): Promise<void>;
}

export async function beginSlotMove(
  { slot, from, to }: Pick<SlotMove, "slot" | "from" | "to">,
  nodes: readonly TestNode[],
  password: string | undefined,
): Promise<SlotMove> {
  const toId = await idOf(to);
  await to.command("CLUSTER", "SETSLOT", slot, "IMPORTING", await idOf(from));
  await from.command("CLUSTER", "SETSLOT", slot, "MIGRATING", toId);

  const auth = password ? ["AUTH", password] : [];
  const migrate = (keys: (string | Buffer)[]) =>
    from.command("MIGRATE", to.host, to.port, "", 0, MIGRATE_TIMEOUT_MS, ...auth, "KEYS", ...keys);

  async function moveAll(): Promise<void> {
    for (;;) {
      const keys = await from.commandBuffer<Buffer[]>("CLUSTER", "GETKEYSINSLOT", slot, BATCH_SIZE);
      if (keys.length === 0) return;
      await migrate(keys);
    }
  }

  return {
    slot,
    from,
    to,
    async moveKeys(...keys) {
      await (keys.length > 0 ? migrate(keys) : moveAll());
    },
    async finish() {
      await moveAll();
      for (const node of [to, from]) await node.command("CLUSTER", "SETSLOT", slot, "NODE", toId);
      await untilSettled(nodes);
    },
  };
}
