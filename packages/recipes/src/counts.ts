import { checkNumber } from "@quorate/core/internal";

export function checkCount(name: string, value: unknown, max: number): number {
  const count = checkNumber(name, value, 1, max);
  if (Number.isInteger(count)) return count;
  throw new RangeError(`"${name}" must be a whole number, not ${count}.`);
}
