import type { Contender } from "../contenders/contender.js";
import type { Samples } from "../load/drive.js";
import { type Figures, Tally } from "../load/tally.js";
import { startTeam, type Team } from "../load/team.js";
import type { WorkloadName } from "../load/workloads.js";
import { plural } from "../report/format.js";
import { showProgress } from "../report/progress.js";
import { Scope } from "../support/interrupt.js";
import { cpuUsed, type Probe } from "../support/probe.js";
import { type Slice, strikeMidRun, timeline } from "./fault.js";
import type { Plan } from "./plan.js";
import { clusterServers, type Servers, standaloneServers } from "./servers.js";

const LEAST_ROUNDS = 4;
const LONGEST_ROUND_MS = 1000;
const GRACE_MS = 10_000;
const GRACE_AFTER_FAULT_MS = 2000;

/** One row of the results. */
interface Case {
  contender: Contender;
  workload: WorkloadName;
  nodes: number;
  callers: number;
}

export interface Result extends Omit<Case, "contender">, Figures {
  contender: string;
  role: Contender["role"];
  /** Over all the nodes, in µs. */
  redisCpuPerCycle?: number;
  thirds?: Slice[];
  timeline?: Slice[];
}

export interface Measured extends Pick<Servers, "server" | "pings"> {
  results: Result[];
}

const describe = ({ contender, workload, nodes }: Case) =>
  `${contender.name}, ${workload}, ${plural(nodes, "node")}`;

const resultOf = ({ contender, ...rest }: Case, figures: Figures): Result => ({
  contender: contender.name,
  role: contender.role,
  ...rest,
  ...figures,
});

const loadOf = ({ arrival, rate }: Plan, { callers }: Case, ms: number, graceMs: number) => ({
  ms,
  graceMs,
  callers,
  arrival,
  rate,
});

export async function measure(plan: Plan): Promise<Measured> {
  const cases = plan.workloads.flatMap((workload) =>
    plan.callers.flatMap((callers) =>
      plan.nodes.flatMap((nodes) =>
        plan.contenders.map((contender) => ({ contender, workload, nodes, callers })),
      ),
    ),
  );
  const measured = await (plan.fault
    ? underFault(plan, plan.fault, cases)
    : interleaved(plan, cases));
  if (measured.results.length === 0) {
    throw new Error(
      "none of these contenders has the calls for that workload. Add quorate to --only.",
    );
  }
  return measured;
}

/** Every case takes its turn in each round, so that a noisy moment does not fall on just one. */
async function interleaved(plan: Plan, cases: Case[]): Promise<Measured> {
  await using scope = new Scope();
  const standalone = await standaloneServers(scope, plan);
  const clusters =
    plan.contenders.some(({ cluster }) => cluster) && (await clusterServers(scope, plan));
  const rounds = Math.max(LEAST_ROUNDS, Math.ceil(plan.duration / LONGEST_ROUND_MS));
  const progress = showProgress(scope, cases.length * (rounds + 1));
  const teams = new Map<string, Team>();
  const entries: { row: Case; team: Team; probes: Probe[]; tally: Tally; cpu: number }[] = [];
  const load = (row: Case) => loadOf(plan, row, plan.duration / rounds, GRACE_MS);

  for (const row of cases) {
    progress.begin(`warming up ${describe(row)}`);
    const { contender, nodes } = row;
    const { urls, probes } = (contender.cluster && clusters) || standalone;
    const key = `${contender.name} ${nodes}`;
    const team =
      teams.get(key) ??
      (await startTeam(scope, contender.name, { urls: urls.slice(0, nodes) }, plan));
    teams.set(key, team);
    if (await team.round(row.workload, load(row))) {
      entries.push({
        row,
        team,
        probes: probes.slice(0, nodes).flat(),
        tally: new Tally(),
        cpu: 0,
      });
    } else {
      progress.skip(rounds);
    }
  }

  for (let round = 1; round <= rounds; round++) {
    for (const entry of round % 2 ? entries : entries.toReversed()) {
      const { row, team, probes, tally } = entry;
      progress.begin(`round ${round} of ${rounds}: ${describe(row)}`);
      await team.round(row.workload, load(row), async (run) => {
        const before = await cpuUsed(probes);
        const samples = await run();
        entry.cpu += (await cpuUsed(probes)) - before;
        tally.add(samples);
        return samples;
      });
    }
  }

  const results = entries.map(({ row, tally: { figures }, cpu }) => ({
    ...resultOf(row, figures),
    redisCpuPerCycle: cpu / figures.cycles,
  }));
  return { results, server: standalone.server, pings: standalone.pings };
}

/** One unbroken run for each case, on nodes of its own. */
async function underFault(
  plan: Plan,
  fault: NonNullable<Plan["fault"]>,
  cases: Case[],
): Promise<Measured> {
  await using outer = new Scope();
  const progress = showProgress(outer, cases.length);
  const measured: Measured = { results: [], server: "" };

  for (const row of cases) {
    progress.begin(describe(row));
    await using scope = new Scope();
    const { urls, nodes = [], server, pings } = await standaloneServers(scope, plan);
    Object.assign(measured, { server, pings });
    const team = await startTeam(
      scope,
      row.contender.name,
      { urls: urls.slice(0, row.nodes) },
      plan,
    );
    const round = (ms: number, around?: (run: () => Promise<Samples[]>) => Promise<Samples[]>) =>
      team.round(row.workload, loadOf(plan, row, ms, GRACE_AFTER_FAULT_MS), around);

    await round(Math.min(plan.duration / 3, LONGEST_ROUND_MS));
    const samples = await round(plan.duration, async (run) => {
      const struck = strikeMidRun(fault.kind, nodes.slice(0, fault.nodes), plan.duration);
      return (await Promise.all([run(), struck]))[0];
    });
    if (!samples) continue;
    measured.results.push({
      ...resultOf(row, new Tally().add(samples).figures),
      thirds: timeline(samples, plan.duration, 3),
      timeline: timeline(samples, plan.duration, 60),
    });
  }
  return measured;
}
