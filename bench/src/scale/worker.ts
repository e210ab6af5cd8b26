import { Redlock } from "@quorate/core";
import { serve } from "../support/worker.js";
import { type CheckName, checks } from "./checks.js";
import type { Findings, Trial } from "./tools.js";

const api = serve({
  async run(name: CheckName, trial: Omit<Trial, "redlock">): Promise<Findings> {
    const redlock = new Redlock(trial.urls, { prefix: trial.prefix });
    await redlock.ready();
    return checks[name].run({ ...trial, redlock });
  },
});

export type ScaleApi = typeof api;
