import { parentPort } from "node:worker_threads";
import { type Range, runRange } from "./campaign.js";
import { Simulator } from "./simulator.js";

const simulator = await Simulator.start();
parentPort?.on("message", async (range: Range) => {
  parentPort?.postMessage(await runRange(simulator, range));
});
