import {
  type Advice,
  type Answer,
  Call,
  type Claim,
  callOf,
  isReply,
  type Place,
  type Queueing,
} from "@quorate/core/internal";
import { fencedGrant, storeToken } from "./lua.js";
import { bucketsOf, type TokenSource } from "./tokens.js";

/** A plain lock whose grant also stores a token on a majority. */
export class FencedClaim implements Claim {
  readonly kind = "lock";
  /** That of the latest attempt. */
  token = 0;
  readonly #buckets: readonly number[];
  /** The buckets as BITFIELD takes them, joined. */
  readonly #offsets: string;

  constructor(
    private readonly plain: Claim,
    private readonly tokens: TokenSource,
  ) {
    this.#buckets = bucketsOf(plain.names);
    this.#offsets = this.#buckets.reduce((text, bucket) => `${text}#${bucket}`, "");
  }

  get names(): readonly string[] {
    return this.plain.names;
  }

  grant(owner: string, ttl: number, place: Place | undefined): Call {
    this.token = this.tokens.next(this.#buckets);
    const { operation, count, json } = this.plain.grant(owner, ttl, place);
    const fenced = `${json},"${this.token}","${this.#offsets}"`;
    return count === 3
      ? new Call(fencedGrant, 5, fenced)
      : new Call(fencedGrant, 7, `${fenced},"${operation.name}"`);
  }

  /** Any earlier token is on one of these granting nodes, so one above all their counters is new. */
  confirm(owner: string, answers: readonly (Answer | undefined)[]): Call | undefined {
    let highest = 0;
    for (const answer of answers) {
      if (isReply(answer, "yes") && answer[1]) highest = Math.max(highest, Number(answer[1]));
    }
    if (highest === 0) return undefined;
    this.token = this.tokens.next(this.#buckets, highest);
    return callOf(storeToken, this.names, owner, String(this.token), this.#offsets);
  }

  refused(answers: readonly (Answer | undefined)[]): Advice | undefined {
    return this.plain.refused?.(answers);
  }

  queueing(): Queueing | undefined {
    return this.plain.queueing?.();
  }

  undo(owner: string, quietly: boolean): Call {
    return this.plain.undo(owner, quietly);
  }

  extend(owner: string, ttl: number, putBack: boolean): Call {
    return this.plain.extend(owner, ttl, putBack);
  }

  release(owner: string, keepMs: number): Call {
    return this.plain.release(owner, keepMs);
  }
}
