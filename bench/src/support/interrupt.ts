import { setMaxListeners } from "node:events";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const controller = new AbortController();

/** Aborts on Ctrl-C. Workers and pauses then fail, so each `await using` above them cleans up. */
export const interrupted: AbortSignal = controller.signal;
setMaxListeners(0, interrupted);

export function unwindOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      controller.abort();
    });
  }
}

export const pause = (ms: number) => sleep(Math.max(0, ms), undefined, { signal: interrupted });

/** The work's value, or `undefined` if it takes longer than `ms`. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, ms, undefined);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Node 20 has no AsyncDisposableStack. Undoes what was deferred, last first. */
export class Scope {
  readonly #undo: (() => unknown)[] = [];

  defer(undo: () => unknown): void {
    this.#undo.push(undo);
  }

  use<T extends { stop(): unknown }>(resource: T): T {
    this.defer(() => resource.stop());
    return resource;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const undo = this.#undo.pop();
    if (!undo) return;
    try {
      await undo();
    } finally {
      await this[Symbol.asyncDispose]();
    }
  }
}
