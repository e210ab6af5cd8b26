import { MARK_LEAD } from "./lua.js";

const BUCKETS = 16_384;
const HIGHEST_TOKEN = Number.MAX_SAFE_INTEGER - MARK_LEAD;

/** FNV-1a over UTF-16 units. Stored counters are found by this, so it can never change. */
function bucketOf(name: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return `#${((hash >>> 14) ^ hash) & (BUCKETS - 1)}`;
}

/** The counters' offsets as BITFIELD takes them, joined. */
export function bucketsOf(names: readonly string[]): string {
  return names.length === 1
    ? bucketOf(names[0] as string)
    : [...new Set(names.map(bucketOf))].join("");
}

/** Makes tokens that are likely to be accepted. Their order does not depend on it. */
export class TokenSource {
  #last = 0;

  constructor(private readonly wallNow: () => number) {}

  next(above = 0): number {
    const token = Math.max(this.#last + 1, above + 1, Math.floor(this.wallNow() * 1000));
    if (!(token <= HIGHEST_TOKEN)) {
      throw new RangeError(
        `The next fencing token, ${token}, is too close to the largest safe integer. Tokens follow ` +
          `the wall clock in microseconds: correct the clock of ${above > this.wallNow() * 1000 ? "the host that set it so high" : "this host"}.`,
      );
    }
    this.#last = token;
    return token;
  }
}
