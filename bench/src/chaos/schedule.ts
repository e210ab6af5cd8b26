import { times } from "../support/lists.js";
import { seeded } from "./random.js";

export const TTL = 600;

/** How long the guard may keep a restarted node out of the vote, with room to spare. */
export const REJOIN_MS = 5000;

const faultKinds = {
  "node killed": { hits: "node", forgets: true },
  "node restarted empty": { hits: "node", forgets: true },
  "node restarted from a stale snapshot": { hits: "node", forgets: true },
  "node frozen": { hits: "node", forgets: false },
  "worker cut off": { hits: "links", forgets: false },
  "worker's traffic held back": { hits: "links", forgets: false },
  "worker paused": { hits: "worker", forgets: false },
} as const;

export type FaultKind = keyof typeof faultKinds;

export interface Fault {
  kind: FaultKind;
  at: number;
  ms: number;
  hits: "node" | "links" | "worker";
  /** The index of a node, or else of a worker. */
  target: number;
  /** For a fault on a worker's links, the nodes that they lead to. */
  links: number[];
}

export interface Cast {
  seed: number;
  duration: number;
  nodes: number;
  processes: number;
}

/**
 * The faults that a seed stands for. Any number of nodes may be unreachable, but only a minority
 * is without its data at once, which is what the default guard and fencing assume.
 */
export function scheduleFaults({ seed, duration, nodes, processes }: Cast): Fault[] {
  const random = seeded(`faults ${seed}`);
  const busyUntil = {
    node: times(nodes, () => 0),
    links: times(processes, () => 0),
    worker: times(processes, () => 0),
  };
  const rejoinsAt = times(nodes, () => 0);
  const faults: Fault[] = [];

  for (let at = random.between(100, 300); at < duration; at += random.between(100, 900)) {
    const kind = random.pick(Object.keys(faultKinds)) as FaultKind;
    const { hits, forgets } = faultKinds[kind];
    const ms = random.between(TTL / 6, TTL * 2.5);
    const out = rejoinsAt.filter((moment) => moment > at).length;
    const mayForget = (node: number) => (rejoinsAt[node] ?? 0) > at || out + 1 < nodes / 2;
    const free = busyUntil[hits].flatMap((until, index) =>
      until <= at && (!forgets || mayForget(index)) ? index : [],
    );
    const target = random.pick(free);
    if (target === undefined) continue;

    busyUntil[hits][target] = at + ms + 100;
    if (forgets) rejoinsAt[target] = at + ms + REJOIN_MS;
    const links =
      hits === "links" ? times(nodes, (node) => node).filter(() => random.chance(0.6)) : [];
    if (hits !== "links" || links.length > 0) faults.push({ kind, at, ms, hits, target, links });
  }
  return faults;
}
