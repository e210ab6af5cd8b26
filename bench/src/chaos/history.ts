import { groupBy } from "../support/lists.js";

/** One grant. Times are ms since the run began, on the clock that all processes share. */
export interface Hold {
  name: string;
  worker: number;
  /** When the holder learnt of the grant. */
  from: number;
  /** The last moment at which it saw `held` true; absent if it never did. */
  until?: number;
  token?: number;
}

export interface Violation {
  kind: "two holders" | "token did not rise" | "token issued twice";
  first: Hold;
  second: Hold;
}

export function findViolations(history: readonly Hold[]): Violation[] {
  const violations: Violation[] = [];
  const inOrder = history.toSorted((a, b) => a.from - b.from);
  for (const holds of groupBy(inOrder, ({ name }) => name).values()) {
    const issued = new Map<number, Hold>();
    let latest: { hold: Hold; until: number } | undefined;
    let highest: { hold: Hold; token: number } | undefined;

    for (const hold of holds) {
      const { from, until, token } = hold;
      const report = (kind: Violation["kind"], first: Hold) =>
        violations.push({ kind, first, second: hold });

      const twin = token === undefined ? undefined : issued.get(token);
      if (twin) report("token issued twice", twin);
      if (token !== undefined) issued.set(token, hold);

      // A worker that was paused until its lease ran out learnt of its grant out of order.
      if (until === undefined) continue;

      if (latest && from < latest.until) report("two holders", latest.hold);
      if (!latest || until > latest.until) latest = { hold, until };

      if (token === undefined) continue;
      if (highest && token < highest.token) report("token did not rise", highest.hold);
      else highest = { hold, token };
    }
  }
  return violations;
}

/** The longest stretch of the run in which no name was granted. */
export function longestGap(history: readonly Hold[], runMs: number): number {
  const moments = history.map(({ from }) => Math.min(from, runMs)).sort((a, b) => a - b);
  return [...moments, runMs].reduce(
    (longest, moment, index) => Math.max(longest, moment - (moments[index - 1] ?? 0)),
    0,
  );
}
