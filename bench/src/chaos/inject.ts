import type { Link, TestNode } from "@quorate/testkit";
import { pause } from "../support/interrupt.js";
import type { Fault, FaultKind } from "./schedule.js";

export interface Targets {
  nodes: TestNode[];
  workers: { links: Link[]; signal(signal: NodeJS.Signals): void }[];
}

type Injector = (fault: Fault, targets: Targets) => Promise<void>;

async function lasting(ms: number, begin: () => unknown, end: () => unknown): Promise<void> {
  await begin();
  await pause(ms);
  await end();
}

const onNode =
  (begin: (node: TestNode) => unknown, end: (node: TestNode) => unknown): Injector =>
  async ({ target, ms }, { nodes }) => {
    const node = nodes[target];
    if (node)
      await lasting(
        ms,
        () => begin(node),
        () => end(node),
      );
  };

const onLinks =
  (how: "cut" | "blackhole"): Injector =>
  async ({ target, links, ms }, { workers }) => {
    const hit = links.flatMap((node) => workers[target]?.links[node] ?? []);
    await Promise.all(
      hit.map((link) =>
        lasting(
          ms,
          () => link[how](),
          () => link.heal(),
        ),
      ),
    );
  };

const injectors: Record<FaultKind, Injector> = {
  "node killed": onNode(
    (node) => node.kill(),
    (node) => node.restart(),
  ),
  "node restarted empty": onNode(
    (node) => node.restart(),
    () => {},
  ),
  "node restarted from a stale snapshot": onNode(
    (node) => node.snapshot(),
    (node) => node.restart({ keep: true }),
  ),
  "node frozen": onNode(
    (node) => node.freeze(),
    (node) => node.thaw(),
  ),
  "worker cut off": onLinks("cut"),
  "worker's traffic held back": onLinks("blackhole"),
  "worker paused": ({ target, ms }, { workers }) =>
    lasting(
      ms,
      () => workers[target]?.signal("SIGSTOP"),
      () => workers[target]?.signal("SIGCONT"),
    ),
};

/** Resolves once every fault has come and gone. */
export async function injectFaults(
  faults: Fault[],
  targets: Targets,
  elapsed: () => number,
): Promise<void> {
  // On a slow machine a fault can overrun, and the next one on that target must wait for it.
  const lastOn = new Map<string, Promise<void>>();
  for (const fault of faults) {
    await pause(fault.at - elapsed());
    const key = `${fault.hits} ${fault.target}`;
    const done = Promise.resolve(lastOn.get(key)).then(() => injectors[fault.kind](fault, targets));
    done.catch(() => {}); // Thrown below, with the last fault on that target.
    lastOn.set(key, done);
  }
  await Promise.all(lastOn.values());
}
