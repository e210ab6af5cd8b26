import type { Lock } from "@quorate/core";
import type { Host } from "../world/host.js";
import { type Machine, PREFIX } from "../world/machine.js";
import type { World } from "../world/world.js";
import { type Invariant, Violation } from "./violation.js";

/** What a caller was given. */
export interface Tenure {
  readonly host: Host;
  readonly lock: Pick<Lock, "remainingMs">;
  readonly names: readonly string[];
  /** How many may hold each name while this one does. */
  readonly capacity: number;
  /** The lock that it shares through `within`, or else its own. */
  readonly root: object;
  /** Each name is one key on the nodes. */
  readonly plain: boolean;
}

/** What must hold at every moment, whatever the faults. */
export class Safety {
  readonly #world: World;
  /** The true time until which each holder counts on its lock. */
  readonly #validUntil = new Map<Tenure, number>();
  readonly #lapsed = new Set<Tenure>();
  readonly #usedTickets = new Set<string>();
  #tokens: Map<string, number> | undefined = new Map();

  constructor(
    world: World,
    private readonly machines: readonly Machine[],
    private readonly majority: number,
  ) {
    this.#world = world;
  }

  acquired(tenure: Tenure): void {
    this.#validUntil.set(tenure, 0);
    this.#read(tenure);
  }

  /**
   * Reads that client's locks after each of its turns. Reading a paused client's lock would run its
   * code, so what it said last stands until its clock passes that time.
   */
  observe(host: Host): void {
    for (const tenure of this.#validUntil.keys()) if (tenure.host === host) this.#read(tenure);
    for (const [tenure, until] of this.#validUntil) {
      if (tenure.plain && until > this.#world.now) this.#checkCover(tenure);
    }
    for (const tenure of this.#lapsed) {
      if (tenure.host === host && tenure.lock.remainingMs > 0) {
        this.#fail("final loss", `${host.name} holds ${tenure.names} again after losing it`);
      }
    }
  }

  ticketUsed(ticket: string, host: Host): void {
    if (this.#usedTickets.has(ticket)) this.#fail("ticket", `${host.name} used a ticket again`);
    this.#usedTickets.add(ticket);
  }

  tokenIssued(names: readonly string[], token: number): void {
    for (const name of names) {
      const last = this.#tokens?.get(name) ?? 0;
      if (!Number.isSafeInteger(token) || token <= last) {
        this.#fail("tokens", `${name} got token ${token} after ${last}`);
      }
      this.#tokens?.set(name, token);
    }
  }

  /** No majority has kept its data, so the order of tokens is no longer promised. */
  forgetTokens(): void {
    this.#tokens = undefined;
  }

  #read(tenure: Tenure): void {
    const { now } = this.#world;
    const { remainingMs } = tenure.lock;
    if (remainingMs === 0) {
      this.#validUntil.delete(tenure);
      this.#lapsed.add(tenure);
      return;
    }
    const wasValid = (this.#validUntil.get(tenure) as number) > now;
    this.#validUntil.set(tenure, now + tenure.host.clock.trueMs(remainingMs));
    if (!wasValid) for (const name of tenure.names) this.#countHolders(name);
  }

  #countHolders(name: string): void {
    const { now } = this.#world;
    const holders = [...this.#validUntil].filter(
      ([{ names }, until]) => until > now && names.includes(name),
    );
    const capacity = Math.min(...holders.map(([tenure]) => tenure.capacity));
    if (new Set(holders.map(([{ root }]) => root)).size <= capacity) return;
    const shown = holders.map(([{ host }, until]) => `${host.name} until ${until.toFixed(3)}`);
    this.#fail("exclusion", `at ${now.toFixed(3)}, ${name} is held by ${shown.join(" and ")}`);
  }

  /** Finds the moments at which a rival could win, even if none happens to try. */
  #checkCover({ host, names }: Tenure): void {
    for (const name of names) {
      const willing = this.machines.filter(
        (machine) => !machine.server?.keys.entry(PREFIX + name) && machine.votes,
      );
      if (willing.length < this.majority) continue;
      const nodes = willing.map((machine) => machine.name);
      this.#fail("exclusion", `${host.name} holds ${name}, but ${nodes} would grant it again`);
    }
  }

  #fail(invariant: Invariant, message: string): void {
    this.#world.stop(new Violation(invariant, message));
  }
}
