import { createHash, randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { until } from "./until.js";

export const HOST = "127.0.0.1";

// All below 32768, where the kernel starts to hand out ports to outgoing connections.
const FIRST_PORT = 20_000;
const PORT_COUNT = 2_500;
const CLAIM_OFFSET = 5_000;
const CLUSTER_BUS_OFFSET = 10_000;
const FIRST_TURN_PORT = 27_500;

export interface PortClaim {
  readonly port: number;
  release(): void;
}

/** Occupies a port, or gives undefined if it is taken. The kernel frees it if this process dies. */
async function occupy(port: number): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen({ host: HOST, port, exclusive: true }), "listening");
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

async function isFree(port: number): Promise<boolean> {
  return (await occupy(port))?.close() !== undefined;
}

/** Holding a companion port keeps other testkits off this one, even while its server is dead. */
export async function claimPort(): Promise<PortClaim> {
  const start = randomInt(PORT_COUNT);
  for (let step = 0; step < PORT_COUNT; step++) {
    const port = FIRST_PORT + ((start + step) % PORT_COUNT);
    const claim = await occupy(port + CLAIM_OFFSET);
    if (!claim) continue;
    if ((await isFree(port)) && (await isFree(port + CLUSTER_BUS_OFFSET))) {
      return { port, release: () => claim.close() };
    }
    claim.close();
  }
  throw new Error(
    `No port from ${FIRST_PORT} to ${FIRST_PORT + PORT_COUNT - 1} is free. Stop unused nodes.`,
  );
}

/**
 * Saves parallel processes from doing the same work at once. Unlike a lock file, a port is never
 * stale. But a stranger may hold it, so after a long wait `work` runs anyway, and must bear that.
 */
export async function inTurnAcrossProcesses(name: string, work: () => Promise<void>) {
  const port = FIRST_TURN_PORT + createHash("sha256").update(name).digest().readUInt8();
  const turn = await until(name, () => occupy(port)).catch(() => undefined);
  try {
    await work();
  } finally {
    turn?.close();
  }
}
