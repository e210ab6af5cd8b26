/** Guesses which permits are free. A wrong guess costs one round trip, and nothing else. */
export class Guesses {
  readonly #freed: number[] = [];
  #turn: number;

  /** @param start Differs between processes, so that they seldom guess alike. */
  constructor(
    readonly limit: number,
    start: number,
  ) {
    this.#turn = start;
  }

  next(): number {
    return this.#freed.pop() ?? this.#turn++ % this.limit;
  }

  /** Callers that were offered the same permits each pick another. */
  among(permits: readonly number[]): number {
    return permits[this.#turn++ % permits.length] as number;
  }

  freed(permit: number): void {
    if (this.#freed.length < this.limit) this.#freed.push(permit);
  }
}
