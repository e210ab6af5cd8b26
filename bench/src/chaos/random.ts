import { createHash } from "node:crypto";

export type Random = ReturnType<typeof seeded>;

export function seeded(seed: string) {
  let draws = 0;
  const next = () =>
    createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    chance: (probability: number) => next() < probability,
    between: (least: number, most: number) => least + next() * (most - least),
    pick: <T>(items: readonly T[]) => items[Math.floor(next() * items.length)],
  };
}
