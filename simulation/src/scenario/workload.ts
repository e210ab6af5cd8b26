import type { Lock, LockOptions } from "@quorate/core";
import { type Client, GAVE_UP } from "./client.js";
import { drawTarget, lockTarget, type Target } from "./target.js";

/** Starts one caller, whose calls are spread over the time that the faults have left. */
export function startCaller(client: Client): void {
  const { world, plan } = client.stage;
  const gapMs = Math.max(0, world.faultsUntil - world.now) / plan.callsEach;
  client.spawn(async () => {
    for (let calls = 0; calls < plan.callsEach && client.active; calls++) {
      await client.host.sleep(gapMs * world.random.fraction() ** 2);
      await call(client);
    }
  });
}

function drawOptions(client: Client): LockOptions {
  const { stage, host } = client;
  const { random } = stage.world;
  const [usualTtl] = stage.plan.ttls;
  const ttl = random.chance(0.7) ? random.pick(stage.plan.ttls) : undefined;
  const options: LockOptions = {
    ttl,
    wait: random.chance(0.03) ? Infinity : usualTtl * random.pick([0, 0, 0.3, 1.2]),
    renew: random.chance(0.5),
    label: random.chance(0.2) ? client.name : undefined,
  };
  if (stage.uses("maxHold", 0.3)) options.maxHold = random.between(0, 2 * usualTtl);
  if (stage.uses("minHold", 0.3)) options.minHold = random.between(0, ttl ?? usualTtl);
  if (stage.uses("abort", 0.4)) {
    const controller = new AbortController();
    host.setTimeout(() => controller.abort(GAVE_UP), random.duration(1, usualTtl));
    options.signal = controller.signal;
  }
  return options;
}

function call(client: Client): Promise<void> {
  const { residue, world } = client.stage;
  const target = drawTarget(client, world.random.chance(0.3));
  const options = drawOptions(client);
  client.stage.onCall(client);
  client.note("call", { [target.kind]: target.names, ...options });
  return residue.during(target.names, async () => {
    if (target.acquire && world.random.chance(0.6)) {
      const lock = await client.tolerate(target.acquire(options));
      if (lock) await holdAndEnd(client, target, lock, options);
    } else {
      await client.tolerate(target.run((lock) => hold(client, target, lock, options), options));
    }
  });
}

/** Shows the checks a lock that a call has just been given. */
export function report(client: Client, target: Target, lock: Lock, root = lock): void {
  const { kind, capacity, locker } = target;
  const { stage, host } = client;
  const { names, token } = lock as Lock & { token?: number };
  client.note(root === lock ? `granted ${kind}` : "within", { names, token });
  stage.safety.acquired({ host, lock, names, capacity, root, plain: locker !== undefined });
  if (root !== lock) return;
  if (token !== undefined) stage.safety.tokenIssued(names, token);
  stage.onGrant();
}

async function hold(client: Client, target: Target, lock: Lock, options: LockOptions) {
  const { stage, host } = client;
  const { random } = stage.world;
  const { locker, names } = target;
  const ttl = options.ttl ?? stage.plan.ttls[0];
  const work = () => host.sleep(ttl * random.pick([0.05, 0.6, 2.2]) * random.fraction());
  report(client, target, lock);
  if (options.minHold) stage.residue.spare(names);
  if (locker && stage.uses("forceRelease", 0.3)) revoke(client, random.pick(names), ttl);
  const inner =
    locker &&
    stage.uses("within", 0.4) &&
    (await client.tolerate(locker.acquire(random.pick(names), { within: lock })));
  if (inner) {
    // It may outlive the outer lock.
    report(client, target, inner, lock);
    client.spawn(() => stage.residue.during(names, () => work().then(() => inner.release())));
  }
  await work();
  if (stage.uses("extend", 0.5)) {
    const length = random.pick(stage.plan.ttls);
    client.note("extend", length);
    await client.tolerate(lock.extend(length));
    await work();
  }
  if (locker && !inner && stage.uses("handOver", 0.4)) await handOver(client, lock, ttl);
}

async function holdAndEnd(client: Client, target: Target, lock: Lock, options: LockOptions) {
  await hold(client, target, lock, options);
  if (!options.renew && client.stage.uses("abandon", 0.5)) {
    client.stage.residue.spare(lock.names);
    client.note("abandon", lock.names);
  } else {
    client.note("release", lock.names);
    await lock.release();
  }
}

function revoke({ stage }: Client, name: string, ttl: number): void {
  const { random } = stage.world;
  const operator = random.pick(stage.clients);
  const task = async () => {
    const revoked = await operator.tolerate(operator.redlock.forceRelease(name));
    operator.note("forceRelease", { name, revoked });
  };
  operator.spawn(task, random.duration(0.1, ttl));
}

/** Several clients get the ticket, as from a queue that delivers more than once. */
async function handOver(client: Client, lock: Lock, ttl: number): Promise<void> {
  const { stage } = client;
  const { random } = stage.world;
  const ticket = await client.tolerate(lock.handOver());
  if (!ticket) return;
  client.note("handOver", lock.names);
  stage.residue.spare(lock.names);
  const delayMs = random.duration(0.1, ttl);
  for (let copies = random.integer(1, 3); copies > 0; copies--) {
    const heir = random.pick(stage.clients);
    const task = async () => {
      const target = lockTarget(heir, lock.names, false);
      const options = drawOptions(heir);
      heir.note("takeOver", options);
      const taken = await heir.tolerate(target.locker.takeOver(ticket, options));
      if (!taken) return;
      stage.safety.ticketUsed(ticket, heir.host);
      await holdAndEnd(heir, target, taken, options);
    };
    heir.spawn(task, random.chance(0.5) ? delayMs : random.duration(0.1, 2 * ttl));
  }
}
