import { MARK_LEAD } from "./lua.js";

const BUCKETS = 65_536;
/** A client remembers fewer. Buckets that share a cell only get different tokens. */
const CELLS = 4096;
const HIGHEST_TOKEN = Number.MAX_SAFE_INTEGER - MARK_LEAD;

/** FNV-1a over UTF-16 units. Stored counters are found by this, so it can never change. */
function bucketOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return ((hash >>> 14) ^ hash) & (BUCKETS - 1);
}

export function bucketsOf(names: readonly string[]): readonly number[] {
  return names.length === 1 ? [bucketOf(names[0] as string)] : [...new Set(names.map(bucketOf))];
}

/**
 * Makes tokens that are likely to be accepted. Their order does not depend on it. Calls for
 * different buckets get the same token where they can, so that a node parses it once per batch.
 */
export class TokenSource {
  readonly #last = new Float64Array(CELLS);
  #least = 0;

  constructor(private readonly wallNow: () => number) {}

  next(buckets: readonly number[], above = 0): number {
    let token = Math.max(this.#least, above + 1, Math.floor(this.wallNow() * 1000));
    for (const bucket of buckets) token = Math.max(token, (this.#last[bucket % CELLS] ?? 0) + 1);
    if (!(token <= HIGHEST_TOKEN)) {
      throw new RangeError(
        `The next fencing token, ${token}, is too close to the largest safe integer. Tokens follow ` +
          `the wall clock in microseconds: correct the clock of ${above > this.wallNow() * 1000 ? "the host that set it so high" : "this host"}.`,
      );
    }
    for (const bucket of buckets) this.#last[bucket % CELLS] = token;
    this.#least = token;
    return token;
  }
}
