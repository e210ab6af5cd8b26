import { LockLostError, QuorumUnavailableError } from "@quorate/core";
import {
  acquireOnMajority,
  each,
  failure,
  range,
  settle,
  tell,
  test,
  waitersFor,
} from "./support.js";

const LONG = { ttl: 60_000 };
const ticketFor = async (redlock, name, options = LONG) =>
  (await redlock.acquire(name, options)).handOver();

test.concurrent("another process continues a lock, with its label, ahead of a waiter", async ({
  rig,
  expect,
}) => {
  const { nodes, ours, theirs } = await rig.pair(3, LONG);
  const lock = await ours.acquire(["a", "b"], { label: "import" });
  const waiting = theirs.acquire("a", { wait: Infinity });
  await expect.poll(waitersFor(ours, "a")).toBe(1);
  const body = `
    const lock = await redlock.takeOver(${JSON.stringify(`${await lock.handOver()}\n`)});
    console.log(lock.names.join(), (await redlock.inspect("b")).label, await lock.release());`;
  expect(await rig.process(nodes, body).ended).toEqual({
    code: 0,
    stdout: "a,b import true\n",
    stderr: "",
  });
  expect((await waiting).held).toBe(true);
});

test.concurrent("the giver can no longer extend, release or hand over", async ({ rig, expect }) => {
  const { ours, theirs } = await rig.pair(3);
  const ticket = await ours.withLock("a", async (lock) => {
    const ticket = await lock.handOver();
    await expect(lock.extend()).rejects.toThrow(/handed over/);
    await expect(lock.handOver()).rejects.toThrow(/handed over/);
    expect(await lock.release()).toBe(false);
    return ticket;
  });
  expect((await theirs.takeOver(ticket)).held).toBe(true);
});

test.concurrent("of several that race for one ticket, exactly one wins", async ({
  rig,
  expect,
}) => {
  const { ours, theirs } = await rig.pair(5);
  for (const round of range(10)) {
    const ticket = await ticketFor(ours, `n${round}`);
    const results = await each([ours, theirs, theirs], (heir) =>
      heir.takeOver(ticket).then(
        () => "won",
        ({ code }) => code,
      ),
    );
    expect(results.sort()).toEqual(["LOCK_LOST", "LOCK_LOST", "won"]);
  }
});

test.concurrent("a ticket that expired or was revoked is a clear error", async ({
  rig,
  expect,
}) => {
  const { ours, theirs } = await rig.pair(3);
  const expired = await ticketFor(ours, "a", { ttl: 1000, renew: true });
  const revoked = await ticketFor(ours, "b");
  await theirs.forceRelease("b");
  const successor = await theirs.acquire("a");
  for (const ticket of [expired, revoked]) {
    const error = await failure(theirs.takeOver(ticket));
    expect(error).toBeInstanceOf(LockLostError);
    expect(error.message).toMatch(/expired, was revoked or was already used/);
  }
  expect(await successor.release()).toBe(true);
});

test.concurrent("a damaged or misdirected ticket is a clear error, and spoils nothing", async ({
  rig,
  expect,
}) => {
  const { nodes, ours } = await rig.pair(1);
  const ticket = await ticketFor(ours, "a");
  const changed = range(ticket.length).map(
    (at) => `${ticket.slice(0, at)}~${ticket.slice(at + 1)}`,
  );
  for (const damaged of ["", ticket.slice(0, -1), `"${ticket}"`, ticket + ticket, ...changed]) {
    await expect(ours.takeOver(damaged)).rejects.toThrow(/"ticket" is damaged/);
  }
  await expect(rig.redlock(nodes, { prefix: "x:" }).takeOver(ticket)).rejects.toThrow(
    /prefix "lock:"/,
  );
  expect((await ours.takeOver(ticket)).held).toBe(true);
});

test.concurrent("a ticket outlives a take-over that failed in an outage", async ({
  rig,
  expect,
}) => {
  const { links, ours, theirs } = await rig.linkedPair(3);
  const ticket = await ticketFor(theirs, "a");
  for (const link of links) link.holdReplies();
  await expect(ours.takeOver(ticket, { ttl: 1000, wait: 0 })).rejects.toBeInstanceOf(
    QuorumUnavailableError,
  );
  for (const link of links) link.heal();
  expect((await ours.takeOver(ticket)).held).toBe(true);
});

test.concurrent("a take-over is a grant, which a node that forgot cannot give", async ({
  rig,
  expect,
}) => {
  const { nodes, ours, theirs } = await rig.pair(3);
  const ticket = await ticketFor(ours, "a");
  await settle(ours);
  await tell(nodes, "SAVE");
  await theirs.takeOver(ticket, LONG);
  await each(nodes, (node) => node.restart({ keep: true }));
  await expect(ours.takeOver(ticket, { wait: 0 })).rejects.toBeInstanceOf(QuorumUnavailableError);
});

test.concurrent("a ticket is not called dead while a node that has it is away", async ({
  rig,
  expect,
}) => {
  const { nodes, links, ours, theirs } = await rig.linkedPair(3);
  const ticket = await (await acquireOnMajority(theirs, nodes, "a", { ttl: 30_000 })).handOver();
  links[0].cut();
  const refusal = await failure(ours.takeOver(ticket, { wait: 0 }));
  expect(refusal).toMatchObject({ code: "QUORUM_UNAVAILABLE" });
  links[0].heal();
  expect((await ours.takeOver(ticket)).held).toBe(true);
});
