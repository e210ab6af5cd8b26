import { type Advice, type Answers, type Call, isReply, type Place } from "@quorate/core/internal";
import { type Kind, RecipeClaim } from "../leases.js";
import type { Guesses } from "./guesses.js";
import { extendPermit, FREE, grantPermit, leavePermits, QUEUE, releasePermit } from "./lua.js";

const MAX_WIDTH = 64;
/** After losing so many free permits in a row to others, a caller backs off. */
const MAX_CHASES = 32;

export function permitKind(limit: number): Kind {
  return {
    name: "permit",
    space: "semaphore",
    passive: false,
    width: Math.min(limit, MAX_WIDTH),
    grant: grantPermit,
    extend: extendPermit,
    release: releasePermit,
    leave: leavePermits,
  };
}

/** Each attempt asks all nodes for the same permit. Refusals say which one to ask for next. */
export class PermitClaim extends RecipeClaim {
  #permit = 0;
  #chosen: number | undefined;
  #chases = 0;
  /** By node, kept over a chase, because each attempt may hear from other nodes first. */
  #maps: (string | undefined)[] = [];

  constructor(
    kind: Kind,
    name: string,
    private readonly guesses: Guesses,
    private readonly majority: number,
  ) {
    super(kind, name);
    this.extra = [guesses.limit];
  }

  override grant(owner: string, ttl: number, place: Place | undefined): Call {
    this.#permit = this.#chosen ?? this.guesses.next();
    this.#chosen = undefined;
    this.extra = [this.guesses.limit, this.#permit];
    return super.grant(owner, ttl, place);
  }

  override release(owner: string, keepMs: number): Call {
    if (keepMs <= 0) this.guesses.freed(this.#permit);
    return super.release(owner, keepMs);
  }

  refused(answers: Answers): Advice | undefined {
    for (const [node, answer] of answers.entries()) {
      if (isReply(answer, "no")) this.#maps[node] = answer[3] as string;
    }
    const { winnable, disputed } = this.#survey(answers);
    if (winnable.length > 0 && this.#chases++ < MAX_CHASES) {
      this.#chosen = this.guesses.among(winnable);
      return "again";
    }
    this.#maps = [];
    this.#chases = 0;
    if (answers.some((answer) => isReply(answer, "no") && answer[1] === QUEUE)) {
      this.guesses.freed(this.#permit);
    }
    return disputed ? "split" : undefined;
  }

  /** The permits that a majority may grant, and whether any is not known to be taken on one. */
  #survey(answers: Answers): { winnable: number[]; disputed: boolean } {
    const { majority } = this;
    const failed = answers.filter((answer) => answer && !isReply(answer)).length;
    const maps = this.#maps.filter((map) => map !== undefined);
    const open = maps.filter((map) => map !== "");
    const winnable: number[] = [];
    if (maps.length - open.length >= majority) return { winnable, disputed: false };
    let disputed = false;
    let fewest = answers.length - majority - failed;
    for (let permit = 0; permit < this.guesses.limit; permit++) {
      let taken = maps.length;
      for (const map of open) if (map[permit] === FREE) taken--;
      disputed ||= taken < majority;
      if (taken > fewest || permit === this.#permit) continue;
      if (taken < fewest) winnable.length = 0;
      fewest = taken;
      winnable.push(permit);
    }
    return { winnable, disputed };
  }
}
