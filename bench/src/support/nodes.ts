import { type NodeOptions, startNodes } from "@quorate/testkit";
import type { Scope } from "./interrupt.js";
import { type Probe, startProbe } from "./probe.js";

export async function probeAll(scope: Scope, urls: readonly string[]): Promise<Probe[]> {
  const probes: Probe[] = [];
  for (const url of urls) probes.push(scope.use(await startProbe(url)));
  return probes;
}

export async function versionOf(probes: readonly Probe[]): Promise<string> {
  return [...new Set(await Promise.all(probes.map((probe) => probe.version())))].join(", ");
}

/** Local nodes that last as long as the scope. */
export async function ownNodes(scope: Scope, count: number, options?: NodeOptions) {
  const nodes = scope.use(await startNodes(count, options));
  const probes = await probeAll(scope, nodes.urls);
  return { nodes, probes, server: await versionOf(probes) };
}
