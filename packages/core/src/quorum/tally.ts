export interface Votes {
  readonly yes: number;
  readonly no: number;
  /** Nodes that gave no vote, which says nothing about the lock. */
  readonly failed: number;
}

export type Verdict = "won" | "refused" | "unavailable" | "pending";

export function majorityOf(nodes: number): number {
  return Math.floor(nodes / 2) + 1;
}

/** Decides as soon as no outstanding answer could change the verdict. */
export function tally({ yes, no, failed }: Votes, nodes: number, majority: number): Verdict {
  const spare = nodes - majority;
  if (yes >= majority) return "won";
  if (failed > spare) return "unavailable";
  return no + failed > spare && yes + no >= majority ? "refused" : "pending";
}

/** The value that most entries share, and how many do. */
export function commonest<T>(values: readonly T[]): [value: T | undefined, count: number] {
  let best: [T | undefined, number] = [undefined, 0];
  for (const value of values) {
    const count = values.filter((other) => other === value).length;
    if (count > best[1]) best = [value, count];
  }
  return best;
}

/** The `rank`-th smallest value, counting from 1. */
export function ranked(values: readonly number[], rank: number): number | undefined {
  return values.toSorted((a, b) => a - b)[rank - 1];
}
