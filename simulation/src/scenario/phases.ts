import { Violation } from "../checks/violation.js";
import { settleMs } from "../world/link.js";
import type { Client } from "./client.js";
import { scheduleFaults } from "./faults.js";
import { scheduleSnapshots } from "./node-faults.js";
import type { Stage } from "./stage.js";
import { drawTarget } from "./target.js";
import { report, startCaller } from "./workload.js";

/** Far more than any run that ends needs. */
const MAX_STEPS = 100_000;
/** The guard's shortest wait beside an intact majority. */
const QUARANTINE_MS = 4000;
/** For a dead waiter's place to lapse, and for the back-off. */
const SLACK_MS = 3000;

/** Plays one scenario from start to end. Rejects with the first violation. */
export async function play(stage: Stage): Promise<void> {
  const { world, plan } = stage;
  const clients = Array.from({ length: plan.clients }, () => stage.addClient());
  if (!plan.cold) await warmUp(stage);

  world.faultsUntil = world.now + plan.durationMs;
  world.at(world.faultsUntil, () => world.log?.("all", "faults end"));
  scheduleSnapshots(stage);
  scheduleFaults(stage);
  for (let at = 0; at < plan.callers; at++) startCaller(clients[at % clients.length] as Client);
  await finish(stage, "the calls", () => stage.busy || world.now < world.faultsUntil);

  await probe(stage);
  await shutDown(stage);
}

async function finish(stage: Stage, what: string, pending = () => stage.busy): Promise<void> {
  const { world } = stage;
  await world.run(() => pending() && world.steps < MAX_STEPS);
  if (stage.busy || world.steps >= MAX_STEPS) {
    throw new Violation("progress", `${what} had not ended by ${world.now.toFixed(3)}`);
  }
}

function warmUp(stage: Stage): Promise<void> {
  const { plan, clients } = stage;
  for (const client of plan.guard === "seasoned" ? clients : clients.slice(0, 1)) {
    const { redlock, host, name } = client;
    client.spawn(async () => {
      if (plan.guard === "seasoned") {
        await redlock.withLock(name, () => {}, { ttl: Math.max(...plan.ttls) });
      } else {
        await redlock.health();
        if (plan.guard === "strict") await host.sleep(plan.maxTtl * (1 + 2 * plan.driftFactor) + 5);
        await redlock.ready();
      }
    });
  }
  return finish(stage, "the warm-up");
}

/** With the faults over, a lock must be granted once leases and quarantines have had their time. */
function probe(stage: Stage): Promise<void> {
  const { world, plan } = stage;
  const newcomer = plan.guard !== "seasoned" && world.random.chance(0.3);
  const client = newcomer ? stage.addClient() : world.random.pick(stage.activeClients);
  const target = drawTarget(client, false);
  const outMs = Math.max(plan.maxTtl, QUARANTINE_MS) + stage.setBackMs;
  const run = (wait: number) => target.run(async (lock) => report(client, target, lock), { wait });
  const call = async () => {
    client.note("probe");
    if (await client.tolerate(run(0).then(() => true))) return;
    // A quarantine starts when a client first sees the node.
    await client.host.sleep(settleMs(plan.latency));
    await client.redlock.health();
    await client.host.sleep(outMs * (1 + 3 * plan.driftFactor));
    await run(SLACK_MS).catch((error) => {
      throw new Violation("progress", `no lock although the faults are long over: ${error}`);
    });
  };
  client.spawn(() => stage.residue.during(target.names, call));
  return finish(stage, "the last call");
}

/** Closed clients must leave no timer and no connection, and then every lease must end. */
async function shutDown(stage: Stage): Promise<void> {
  const { world, plan } = stage;
  for (const client of stage.activeClients) client.close(Infinity);
  await finish(stage, "closing", () => true);
  const open = stage.clients.find(
    ({ host, links }) => host.alive && links.some(({ sockets }) => sockets.size > 0),
  );
  if (open) throw new Violation("residue", `${open.name} has a connection after close()`);
  const lastExpiryMs = (plan.maxTtl + stage.setBackMs + SLACK_MS) * (1 + plan.driftFactor);
  world.after(lastExpiryMs, () => stage.residue.checkAllExpired());
  await finish(stage, "closing", () => true);
}
