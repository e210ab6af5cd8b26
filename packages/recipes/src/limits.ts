import { checkNumber } from "@quorate/core/internal";

export function checkCount(name: string, value: unknown, max: number): number {
  const count = checkNumber(name, value, 1, max);
  if (Number.isInteger(count)) return count;
  throw new RangeError(`"${name}" must be a whole number, not ${count}.`);
}

export const DAY_MS = 24 * 60 * 60 * 1000;
/** The longest expiry of a stored value. */
export const LONGEST_MS = 3650 * DAY_MS;
