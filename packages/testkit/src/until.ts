import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 45_000;

/** Polls until `check` gives something truthy. `goal` completes "waiting for …". */
export async function until<T>(
  goal: string,
  check: () => Promise<T | false | undefined>,
): Promise<T> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let pause = 2; performance.now() < deadline; pause = Math.min(pause + 2, 50)) {
    const result = await check();
    if (result) return result;
    await sleep(pause);
  }
  throw new Error(`Gave up after ${PATIENCE_MS / 1000} s waiting for ${goal}.`);
}
