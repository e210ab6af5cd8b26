import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { now } from "./protocol.js";

const POLL_MS = 20;

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly session: number;
}

/** Leaves out zombies: in a container without an init, nobody ever collects them. */
function livingProcesses(): Process[] {
  return readdirSync("/proc")
    .filter((entry) => /^\d+$/.test(entry))
    .flatMap((pid) => {
      let stat: string;
      try {
        stat = readFileSync(`/proc/${pid}/stat`, "latin1");
      } catch {
        return [];
      }
      const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      const [, parent = 0, group = 0, session = 0] = fields.map(Number);
      const threads = Number(fields[17]);
      return fields[0] === "Z" && threads <= 1 ? [] : { pid: Number(pid), parent, group, session };
    });
}

/** Returns whether the group exists. */
function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/**
 * A session's leader and what it started. On Linux that includes the groups and sessions that
 * programs such as timeout and su make for their children; elsewhere it is the leader's group.
 */
export class Family {
  readonly #sessions: Set<number>;

  constructor(private readonly leader: number) {
    this.#sessions = new Set([leader]);
  }

  /** Like a terminal, this signals the leader's group only. A pause must hold for all, though. */
  signal(signal: NodeJS.Signals): void {
    if (signal === "SIGSTOP" || signal === "SIGCONT") this.#signalAll(signal);
    else signalGroup(this.leader, signal);
  }

  /** SIGTERM now and SIGKILL at `killAt`. Resolves when nothing is left. */
  async end(killAt: number): Promise<void> {
    // A suspended process acts on SIGTERM only once it is continued.
    let alive = now() >= killAt || this.#signalAll("SIGTERM", "SIGCONT");
    while (alive && now() < killAt) {
      await sleep(Math.max(1, Math.min(POLL_MS, killAt - now())));
      if (now() < killAt) alive = this.#groups().size > 0;
    }
    while (alive && this.#signalAll("SIGKILL")) await sleep(POLL_MS);
  }

  /** Returns whether there was anyone to signal. */
  #signalAll(...signals: NodeJS.Signals[]): boolean {
    const groups = this.#groups();
    for (const signal of signals) for (const group of groups) signalGroup(group, signal);
    return groups.size > 0;
  }

  #groups(): Set<number> {
    if (process.platform !== "linux") {
      return new Set(signalGroup(this.leader, 0) ? [this.leader] : []);
    }
    const processes = livingProcesses();
    const groups = new Set<number>();
    // A set's iterator also visits what is added on the way.
    for (const session of this.#sessions) {
      const members = processes.filter((process) => process.session === session);
      // The system may give the number of an empty session to a stranger.
      if (members.length === 0) this.#sessions.delete(session);
      for (const { group } of members) groups.add(group);
      const pids = new Set(members.map(({ pid }) => pid));
      for (const child of processes) if (pids.has(child.parent)) this.#sessions.add(child.session);
    }
    return groups;
  }
}
