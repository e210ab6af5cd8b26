import type { Link } from "../world/link.js";
import type { Client } from "./client.js";
import type { Fault } from "./faults.js";
import type { Stage } from "./stage.js";
import { startCaller } from "./workload.js";

const MAX_NEWCOMERS = 2;

function onClient(fault: (client: Client, stage: Stage, ms: number) => void): Fault {
  return (stage, ms) => {
    const client = stage.world.random.pick(stage.activeClients);
    if (client) fault(client, stage, ms);
  };
}

function someLinks({ links, stage }: Client, count: number): Link[] {
  const first = stage.world.random.integer(0, links.length - 1);
  return links.filter((_, at) => (at + first) % links.length < count);
}

/** Mostly a minority, so that clients go on with quorums that differ. */
function onLinks(event: string, fault: (link: Link, until: number) => void): Fault {
  return onClient((client, { world, plan, majority }, ms) => {
    const { random } = world;
    const count = random.chance(0.7) ? plan.nodes - majority : random.integer(1, plan.nodes);
    const links = someLinks(client, Math.max(1, count));
    client.note(event, { nodes: links.map(({ name }) => name), ms });
    for (const link of links) fault(link, world.now + ms);
  });
}

function hold(link: Link, direction: keyof Link["heldUntil"], until: number): void {
  link.heldUntil[direction] = Math.max(link.heldUntil[direction], until);
}

function drop(link: Link): void {
  for (const socket of link.sockets) socket.reset();
}

function refuse(link: Link, until: number): void {
  link.refusesUntil = Math.max(link.refusesUntil, until);
  drop(link);
}

/** Leaves the client a bare majority of the nodes, and another one each time. */
export function rotateQuorum(client: Client): void {
  const { world, plan, majority } = client.stage;
  if (world.now >= world.faultsUntil) return;
  const cut = someLinks(client, plan.nodes - majority);
  client.note("rotate", { without: cut.map(({ name }) => name) });
  for (const link of client.links) link.refusesUntil = 0;
  for (const link of cut) refuse(link, world.faultsUntil);
}

function join(stage: Stage): void {
  const { plan, clients } = stage;
  if (plan.guard === "seasoned" || clients.length >= plan.clients + MAX_NEWCOMERS) return;
  const client = stage.addClient();
  client.note("join");
  startCaller(client);
}

/** Faults of one client, or of its way to the nodes. */
export const clientFaults = {
  partition: onLinks("partition", (link, until) => {
    hold(link, "requests", until);
    hold(link, "replies", until);
  }),
  holdReplies: onLinks("holdReplies", (link, until) => hold(link, "replies", until)),
  refuse: onLinks("refuse", refuse),
  drop: onLinks("drop", drop),

  pause: onClient((client, _, ms) => {
    client.note("pause", ms);
    client.host.pause(ms);
  }),

  setClientClock: onClient((client, { world: { random } }) => {
    const ms = random.pick([-1, -1, 1]) * random.duration(1, 1e9);
    client.note("setClientClock", ms);
    client.host.clock.shift(ms);
  }),

  join,

  crash: onClient((client, stage) => {
    if (stage.activeClients.length === 1) return;
    client.note("crash");
    client.host.alive = false;
    client.links.forEach(drop);
    join(stage);
  }),

  close: onClient((client, stage, ms) => {
    if (stage.activeClients.length === 1) return;
    const drain = stage.world.random.pick([0, ms]);
    client.note("close", { drain });
    client.close(drain);
    join(stage);
  }),
} satisfies Record<string, Fault>;
