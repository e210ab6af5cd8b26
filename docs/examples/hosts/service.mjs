import { setTimeout as sleep } from "node:timers/promises";
import { Redlock, RedlockClosedError } from "quorate";

const redlock = new Redlock(process.argv.slice(2));

async function settle({ signal }) {
  process.send("working");
  await sleep(300, undefined, { signal });
}

process.once("SIGTERM", () => redlock.close({ drain: 10_000 }));

try {
  for (;;) await redlock.withLock("settlement", settle);
} catch (error) {
  if (!(error instanceof RedlockClosedError)) throw error;
}

process.disconnect();
