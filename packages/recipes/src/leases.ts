import type { Lock, Redlock } from "@quorate/core";
import {
  Acquirer,
  Call,
  type Claim,
  callOf,
  engineOf,
  extend,
  grant,
  LockHandle,
  leave,
  type Operation,
  ownerJson,
  type Place,
  type Queueing,
  RESERVED,
  release,
} from "@quorate/core/internal";

export type Work<T> = (lock: Lock) => T | PromiseLike<T>;

/** Core's acquiring calls, for leases of another kind. */
export class Leases extends Acquirer<Lock> {
  constructor(redlock: Redlock, claim: (name: string) => Claim) {
    super(engineOf(redlock), {
      claim: ({ names }) => claim(names[0] as string),
      handle: LockHandle,
    });
  }
}

/** A kind of lease. Its operations take the same arguments as the plain lock's. */
export interface Kind {
  readonly name: string;
  /** Kinds that exclude each other share a space. */
  readonly space: string;
  readonly passive: boolean;
  readonly width: number;
  readonly grant: Operation;
  readonly extend: Operation;
  readonly release: Operation;
  readonly leave: Operation;
}

/** The plain lock's rules, in a space of its own. */
export function exclusive(space: string): Kind {
  return { name: space, space, passive: false, width: 1, grant, extend, release, leave };
}

/** On the nodes it goes by a name that users cannot write, so it never meets a plain lock. */
export class RecipeClaim implements Claim {
  readonly kind: string;
  readonly names: readonly string[];
  readonly innerName: string;
  /** Last arguments of each operation. Callers that differ in the first wait in separate lines. */
  protected extra: readonly number[] = [];
  readonly #rules: Kind;
  readonly #target: string;

  constructor(rules: Kind, name: string) {
    this.kind = rules.name;
    this.names = [name];
    this.innerName = `${name}${RESERVED}${rules.space}`;
    this.#rules = rules;
    this.#target = JSON.stringify(this.innerName);
  }

  queueing(): Queueing {
    const { passive, width, leave } = this.#rules;
    return {
      key: `${this.kind}${this.extra[0] ?? ""}${this.#target}`,
      passive,
      width,
      leave: (ticket) => callOf(leave, this.innerName, ticket, ...this.extra),
    };
  }

  grant(owner: string, ttl: number, place: Place | undefined): Call {
    return this.#call(
      this.#rules.grant,
      owner,
      `,"${ttl}",${place ? JSON.stringify(place) : false}`,
    );
  }

  undo(owner: string, quietly: boolean): Call {
    return this.#call(this.#rules.release, owner, `,false,${quietly}`);
  }

  extend(owner: string, ttl: number, putBack: boolean): Call {
    return this.#call(this.#rules.extend, owner, `,"${ttl}",${putBack}`);
  }

  release(owner: string, keepMs: number): Call {
    return this.#call(
      this.#rules.release,
      owner,
      keepMs > 0 ? `,"${keepMs}",false` : ",false,false",
    );
  }

  #call(operation: Operation, owner: string, twoArguments: string): Call {
    let json = `,${this.#target},${ownerJson(owner)}${twoArguments}`;
    for (const value of this.extra) json += `,"${value}"`;
    return new Call(operation, 4 + this.extra.length, json);
  }
}
