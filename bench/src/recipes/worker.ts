import type { Settings } from "../contenders/contender.js";
import { drive, type Load } from "../load/drive.js";
import { distinctNames } from "../load/names.js";
import { NAME_BYTES } from "../load/team.js";
import type { Operation } from "../load/workloads.js";
import { serve } from "../support/worker.js";
import { cases } from "./cases.js";

const nextName = distinctNames(0, NAME_BYTES);
let operation: Operation;

/** One contender of one case, in a process of its own. */
const api = serve({
  async open(caseIndex: number, contender: string, settings: Settings) {
    const open = cases[caseIndex]?.contenders[contender];
    if (!open) throw new Error(`there is no contender named ${contender}`);
    operation = await open(settings);
  },

  run: (load: Load) => drive(operation, nextName, load),
});

export type RecipeApi = typeof api;
