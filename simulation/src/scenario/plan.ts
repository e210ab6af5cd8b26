import type { Latency } from "../world/link.js";
import type { Random } from "../world/random.js";
import { type FaultName, faults } from "./faults.js";

const FEATURES = [
  "abandon",
  "abort",
  "extend",
  "fencing",
  "forceRelease",
  "handOver",
  "maxHold",
  "minHold",
  "several",
  "within",
] as const;

export type Feature = (typeof FEATURES)[number];

/** What a seed decides before anything happens. */
export interface Plan {
  readonly nodes: number;
  readonly clients: number;
  /**
   * "auto" gets no fault that would leave a majority without its record. "seasoned" is "auto" with
   * any fault, among clients that have all held the longest lease.
   */
  readonly guard: "strict" | "auto" | "seasoned";
  /** The nodes have no record yet when the calls and faults begin. */
  readonly cold: boolean;
  readonly driftFactor: number;
  readonly skewMs: number;
  readonly latency: Latency;
  /** The default comes first. */
  readonly ttls: readonly [number, ...number[]];
  readonly maxTtl: number;
  readonly subject: "lock" | "semaphore" | "readWrite";
  /** The semaphore's. */
  readonly limit: number;
  readonly names: readonly string[];
  readonly callers: number;
  readonly callsEach: number;
  readonly features: readonly Feature[];
  readonly durationMs: number;
  readonly faults: readonly FaultName[];
  readonly faultCount: number;
  /** A fault that is certain to come, early in the run. */
  readonly opening?: FaultName;
  /** Before each call, its client loses the way to another minority of the nodes. */
  readonly rotating: boolean;
}

const DAY_MS = 86_400_000;

/** Each seed leaves out a different part of the features and faults, so that the rest meet often. */
function drawMix(random: Random): Plan {
  const guard = random.pick(["strict", "strict", "auto", "auto", "seasoned"] as const);
  // Only long leases outlast the guard's shortest wait.
  const ttl = random.pick([60, 60, 150, 150, 400, 400, 1000, 2500, 8000]);
  const ttls: Plan["ttls"] = random.chance(0.5) ? [ttl] : [ttl, Math.ceil(ttl / 3), ttl * 2];
  const calm = random.chance(0.1);
  const allFaults = Object.keys(faults) as FaultName[];
  const subject = random.chance(0.75) ? "lock" : random.pick(["semaphore", "readWrite"] as const);
  const limit = random.pick([1, 2, 2, 3]);
  // Most runs are small, because small ones find more faults in the same time.
  const large = random.chance(0.05);
  const clients = random.pick(large ? [3, 4] : [2, 2, 2, 3]);
  return {
    nodes: random.pick([1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 5]),
    clients,
    guard,
    cold: guard !== "seasoned" && random.chance(0.2),
    driftFactor: random.pick([0.01, 0.01, 0.05, 0.2]),
    skewMs: random.pick([5, 2000, 3 * DAY_MS]),
    latency: {
      usualMs: random.duration(0.05, Math.min(10, ttl / 40)),
      spikes: random.pick([0, 0, 0.02, 0.15]),
      spikeMs: random.duration(5, Math.min(ttl * 2, 3000)),
    },
    ttls,
    maxTtl: Math.max(...ttls) * random.pick([1, 1, 2]),
    subject,
    limit,
    names: ["a", "b", "c"].slice(0, random.pick([1, 1, 1, 2, 3])),
    callers:
      clients + random.pick([0, 0, large ? 3 : 1]) + (subject === "semaphore" ? limit - 1 : 0),
    callsEach: large ? 3 : random.pick([1, 1, 2]),
    features: random.some(FEATURES, random.pick([0.2, 0.5])),
    durationMs: Math.min(ttl * random.between(0.5, large ? 15 : 4), 16_000),
    faults: calm ? [] : [random.pick(allFaults), ...random.some(allFaults, 0.35)],
    rotating: !calm && random.chance(0.5),
    faultCount: random.integer(2, large ? 16 : 6),
  };
}

export function drawPlan(random: Random): Plan {
  const plan = drawMix(random);
  if (random.chance(0.94)) return plan;
  // A rolling restart takes longer than most runs last, and it is what tokens must survive.
  const nodes = Math.max(3, plan.nodes);
  return {
    ...plan,
    nodes,
    cold: false,
    skewMs: 3 * DAY_MS,
    subject: "lock",
    callsEach: 2,
    features: [...plan.features, "fencing"],
    durationMs: nodes * 5000,
    faults: ["join", "crash", "setClientClock", "partition"],
    opening: "rollingRestart",
    rotating: true,
  };
}
