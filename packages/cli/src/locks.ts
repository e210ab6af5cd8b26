import type { ListedLock, LockInfo } from "@quorate/core";
import { Failure } from "./failure.js";
import { print, printTable, toJson } from "./output.js";
import { type Settings, withRedlock } from "./settings.js";
import { showDuration } from "./text.js";

/** One long cell would widen every row. */
const WIDEST_CELL = 120;

const clip = (text: string) =>
  text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1)}…` : text;

function stateOf({ held, revoked }: LockInfo): string {
  if (revoked) return "revoked";
  return held ? "held" : "free";
}

function leaseOf({ held, remainingMs }: LockInfo): string {
  if (!held) return "";
  return remainingMs === Infinity ? "no expiry" : showDuration(remainingMs);
}

const printLocks = (locks: readonly ListedLock[]) =>
  printTable(
    ["name", "state", "lease left", "label", "waiters", "nodes"],
    locks.map((lock) => [
      clip(lock.name),
      stateOf(lock),
      leaseOf(lock),
      clip(lock.label ?? ""),
      String(lock.waiters),
      String(lock.nodes),
    ]),
  );

export async function inspect(name: string, settings: Settings): Promise<void> {
  const lock = { name, ...(await withRedlock(settings, (redlock) => redlock.inspect(name))) };
  if (settings.json) print(toJson(lock));
  else await printLocks([lock]);
}

export async function list(pattern: string | undefined, settings: Settings): Promise<void> {
  const locks: ListedLock[] = [];
  await withRedlock(settings, async (redlock) => {
    for await (const lock of redlock.list(pattern)) locks.push(lock);
  });
  locks.sort((a, b) => (a.name < b.name ? -1 : 1));
  if (settings.json) print(toJson(locks));
  else if (locks.length > 0) await printLocks(locks);
  else print(`No lock ${pattern === undefined ? "is held" : `matches ${toJson(pattern)}`}.`);
}

export async function release(name: string, settings: Settings): Promise<void> {
  const { revoked, after } = await withRedlock(settings, async (redlock) => ({
    revoked: await redlock.forceRelease(name),
    after: await redlock.inspect(name),
  }));
  const quoted = toJson(name);
  if (!revoked) {
    throw new Failure(
      "NOT_HELD",
      after.held
        ? `${quoted} was not revoked: another library holds it, or it has just changed hands.`
        : `Nobody holds ${quoted} under the prefix ${toJson(settings.prefix)}.`,
    );
  }
  const remainingMs = after.revoked ? after.remainingMs : 0;
  if (settings.json) print(toJson({ name, revoked, remainingMs }));
  else if (remainingMs === Infinity) print(`Revoked ${quoted}. Its key has no expiry: delete it.`);
  else print(`Revoked ${quoted}. The name frees within ${showDuration(remainingMs)}.`);
}
