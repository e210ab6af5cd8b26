import type { Calls, Settings } from "../contenders/contender.js";
import { contenders } from "../contenders/registry.js";
import { nameOf } from "../support/errors.js";
import { within } from "../support/interrupt.js";
import { serve } from "../support/worker.js";
import { drive, type Load } from "./drive.js";
import { distinctNames } from "./names.js";
import { type Operation, type WorkloadName, workloads } from "./workloads.js";

export interface Attempt {
  outcome: "granted" | "busy" | "failed";
  ms: number;
  errorName?: string;
}

let calls: Calls;
let nextName: () => string;
let operation: Operation | undefined;

/** One contender in a process of its own. */
const api = serve({
  async open(name: string, settings: Settings, processIndex: number, nameBytes: number) {
    const contender = contenders.find((other) => other.name === name);
    if (!contender) throw new Error(`there is no contender named ${name}`);
    calls = await contender.open(settings);
    nextName = distinctNames(processIndex, nameBytes);
  },

  async ready() {
    await calls.ready?.();
  },

  /** Resolves to whether the contender can run this workload. */
  async prepare(workload: WorkloadName, callers: number) {
    operation = await workloads[workload].prepare(calls, { callers, nextName });
    return operation !== undefined;
  },

  run(load: Load) {
    if (!operation) throw new Error("no workload is prepared");
    return drive(operation, nextName, load);
  },

  async finish(patienceMs: number) {
    await within(patienceMs, Promise.resolve(operation?.finish?.()));
  },

  /** Tries for a lock, and keeps it. */
  async attempt(name: string): Promise<Attempt> {
    const start = performance.now();
    try {
      const held = await (calls.mutex?.tryAcquire ?? calls.mutex?.acquire)?.(name);
      return { outcome: held ? "granted" : "busy", ms: performance.now() - start };
    } catch (error) {
      return { outcome: "failed", ms: performance.now() - start, errorName: nameOf(error) };
    }
  },
});

export type LoadApi = typeof api;
