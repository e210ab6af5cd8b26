import { showProgress } from "../report/progress.js";
import { Scope, within } from "../support/interrupt.js";
import { times } from "../support/lists.js";
import { ownNodes } from "../support/nodes.js";
import { startWorker } from "../support/worker.js";
import { since } from "./clock.js";
import { injectFaults } from "./inject.js";
import { type Cast, scheduleFaults } from "./schedule.js";
import type { ChaosApi } from "./worker.js";

const WIND_DOWN_MS = 30_000;

export async function runChaos(cast: Cast) {
  const { seed, duration } = cast;
  await using scope = new Scope();
  const { nodes, server } = await ownNodes(scope, cast.nodes);
  const workers = await Promise.all(
    times(cast.processes, async () => {
      const worker = scope.use(startWorker<ChaosApi>(new URL("./worker.js", import.meta.url)));
      const links = await Promise.all(nodes.map((node) => node.link()));
      await worker.call(
        "open",
        links.map(({ url }) => url),
      );
      return { ...worker, links };
    }),
  );

  const progress = showProgress(scope, Math.ceil(duration / 1000));
  const ticker = setInterval(() => progress.begin(`seed ${seed}`), 1000);
  progress.begin(`seed ${seed}`);
  scope.defer(() => clearInterval(ticker));

  const faults = scheduleFaults(cast);
  const origin = process.hrtime.bigint();
  const played = Promise.all([
    Promise.all(
      workers.map((worker, index) => worker.call("contend", index, seed, origin, duration)),
    ),
    injectFaults(faults, { nodes, workers }, () => since(origin)),
  ]);
  const [records] = (await within(duration + WIND_DOWN_MS, played)) ?? [];
  if (!records) {
    throw new Error(
      `a call still hung ${WIND_DOWN_MS / 1000} s after the run ended (seed ${seed}).`,
    );
  }
  return { server, faults, records };
}
