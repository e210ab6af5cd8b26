import { ConfigurationError, type Lock, Redlock, RedlockError } from "@quorate/core";
import { type Acquirer, Environment } from "@quorate/core/internal";
import { FencedRedlock } from "@quorate/fencing";
import { ReadWriteLock, Semaphore } from "@quorate/recipes";
import { Violation } from "../checks/violation.js";
import { Clock } from "../world/clock.js";
import { Host } from "../world/host.js";
import { Link } from "../world/link.js";
import { PREFIX } from "../world/machine.js";
import { breaks } from "./breaks.js";
import type { Stage } from "./stage.js";
import { READ_WRITE, SEMAPHORE } from "./target.js";

/** The reason with which callers abort. */
export const GAVE_UP = new Error("The caller gave up.");

/** A process that uses the real client. */
export class Client {
  readonly host: Host;
  readonly links: readonly Link[];
  readonly redlock: Redlock;
  readonly fenced: Acquirer<Lock>;
  readonly semaphore: Semaphore;
  readonly readWrite: ReadWriteLock;
  tasks = 0;
  #closing = false;

  constructor(
    readonly stage: Stage,
    readonly name: string,
  ) {
    const { world, plan, machines, broken } = stage;
    const sabotage = broken && breaks[broken];
    const host = new Host(world, name, new Clock(world, plan));
    host.turnEnded = () => stage.safety.observe(host);
    this.host = host;
    this.links = machines.map((machine) => new Link(world, host, machine, plan.latency));
    this.redlock = new Redlock(new Environment(this.links, host) as never, {
      prefix: PREFIX,
      ttl: plan.ttls[0],
      maxTtl: plan.maxTtl,
      driftFactor: plan.driftFactor,
      restartGuard: plan.guard === "strict" ? "strict" : "auto",
      ...sabotage?.options,
    });
    sabotage?.tamper?.(this.redlock);
    this.fenced = sabotage?.fenced?.(this.redlock) ?? new FencedRedlock(this.redlock);
    this.semaphore = new Semaphore(this.redlock, SEMAPHORE, { limit: plan.limit });
    this.readWrite = new ReadWriteLock(this.redlock, READ_WRITE);
  }

  get active(): boolean {
    return this.host.alive && !this.#closing;
  }

  note(event: string, detail?: unknown): void {
    this.stage.note(this.name, event, detail);
  }

  /** Starts a task in this process. If it throws, the run fails. */
  spawn(task: () => Promise<unknown>, delayMs = 0): void {
    const { world } = this.stage;
    const run = () =>
      task().then(
        () => this.tasks--,
        (error) => world.stop(error),
      );
    this.tasks++;
    world.after(delayMs, () => this.host.input(run));
  }

  /** Resolves to undefined if the call fails in a way that faults or rivals explain. */
  tolerate<Result>(call: Promise<Result>): Promise<Result | undefined> {
    return call.catch((error) => {
      if (error instanceof Violation) throw error;
      const known = error instanceof RedlockError && !(error instanceof ConfigurationError);
      if (!known && error !== GAVE_UP) throw new Violation("errors", `${this.name} got ${error}`);
      if (/user_script|ERR /.test(error.message)) throw new Violation("errors", error.message);
      this.note(known ? error.code : "aborted");
      return undefined;
    });
  }

  close(drain: number): void {
    this.#closing = true;
    this.spawn(() => this.redlock.close({ drain }));
  }
}
