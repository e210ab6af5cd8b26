import { checkBoolean, checkOptions } from "./check.js";
import type { TestNode } from "./node.js";
import { until } from "./until.js";

export interface FailoverOptions {
  /** SIGKILL the master first, so that writes it has not yet replicated are lost. */
  kill?: boolean;
}

export function running(nodes: readonly TestNode[]): TestNode[] {
  return nodes.filter((node) => node.state === "running");
}

export async function untilReplicating(replica: TestNode, master: TestNode): Promise<void> {
  await until(`port ${replica.port} to replicate port ${master.port}`, async () => {
    const [role, , port, state] = await replica.command<unknown[]>("ROLE");
    return role === "slave" && port === master.port && state === "connected";
  });
}

/** Picks the replica to promote, and kills the master if asked to. */
export async function prepareFailover(
  master: TestNode,
  group: readonly TestNode[],
  options: FailoverOptions,
): Promise<TestNode> {
  checkOptions("failover", options, ["kill"]);
  checkBoolean("kill", options.kill);
  const replica = running(group).find((node) => node !== master);
  if (!replica) {
    throw new Error(
      `The master on port ${master.port} has no running replica. ` +
        "Restart or thaw its replica, or start the cluster with replicas: 1.",
    );
  }
  if (master.state === "running") {
    // A former master needs a moment to rejoin. A replica that merely lags is promoted as it is.
    const [role] = await replica.command<unknown[]>("ROLE");
    if (role !== "slave" || !options.kill) await untilReplicating(replica, master);
  }
  if (options.kill) await master.kill();
  return replica;
}

/** Waits until every running node gives the same answer, and one that is not undefined. */
export function untilAgreed<T extends object | string>(
  goal: string,
  nodes: readonly TestNode[],
  ask: (node: TestNode) => Promise<T | undefined>,
): Promise<T> {
  return until(goal, async () => {
    const answers = await Promise.all(running(nodes).map(ask));
    if (answers.length === 0) throw new Error(`No node is running, so no use waiting for ${goal}.`);
    return answers.every((answer) => answer === answers[0]) && answers[0];
  });
}
