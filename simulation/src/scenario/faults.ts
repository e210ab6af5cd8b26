import { clientFaults, rotateQuorum } from "./client-faults.js";
import { nodeFaults } from "./node-faults.js";
import type { Stage } from "./stage.js";

/** @param ms How long it lasts, if it is of a kind that lasts. */
export type Fault = (stage: Stage, ms: number) => void;

export const faults = { ...clientFaults, ...nodeFaults };
export type FaultName = keyof typeof faults;

/** Some faults come at the start, some at any time, and some right after a grant. */
export function scheduleFaults(stage: Stage): void {
  const { world, plan } = stage;
  const { random } = world;
  if (plan.faults.length === 0) return;
  const [ttl] = plan.ttls;
  const inject = () => {
    const left = world.faultsUntil - world.now;
    const ms = random.chance(0.3) ? left : Math.min(left, random.duration(ttl / 50, ttl * 4));
    if (left > 0) faults[random.pick(plan.faults)](stage, ms);
  };
  for (let count = 0; count < plan.faultCount; count++) {
    world.after(Math.max(0, plan.durationMs * random.between(-0.2, 1)), inject);
  }
  const { opening } = plan;
  if (opening) world.after(random.between(0, plan.durationMs / 4), () => faults[opening](stage, 0));
  if (plan.rotating) stage.onCall = rotateQuorum;
  const eagerness = random.pick([0, 0.3, 0.6]);
  stage.onGrant = () => {
    while (random.chance(eagerness)) world.after(random.duration(0.01, ttl), inject);
  };
}
