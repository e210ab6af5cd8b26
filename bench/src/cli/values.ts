import { tidy } from "@quorate/cli/text";
import { InvalidArgumentError } from "commander";

type Parser<T> = (text: string) => T;

export const count =
  (least: number, most: number): Parser<number> =>
  (text) => {
    const digits = tidy(text).replace(/(?<=\d)[_, ](?=\d{3}\b|\d{3}_)/g, "");
    const [, number, thousands] = /^(\d+) ?(k?)$/.exec(digits) ?? [];
    const value = Number(number) * (thousands ? 1000 : 1);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export const choice =
  <T extends string>(choices: readonly T[]): Parser<T> =>
  (text) => {
    const chosen = choices.find((name) => name === tidy(text));
    if (chosen) return chosen;
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  };

/** Items between commas or spaces, repeats included. */
export const sequence =
  <T>(item: Parser<T>): Parser<T[]> =>
  (text) => {
    const grouped = /\d+[, ]0\d\d\b/.exec(text)?.[0];
    if (grouped) {
      const joined = grouped.replace(/\D/, "");
      throw new InvalidArgumentError(`${grouped} is ambiguous in a list: write ${joined}.`);
    }
    // A space between a number and a short word belongs to a unit: "2 ms", "10 k".
    const items = text.replace(/(?<=\b\d+)\s+(?=\p{L})/gu, "").match(/[^\s,]+/g) ?? [""];
    return items.map(item);
  };

export const list =
  <T>(item: Parser<T>): Parser<T[]> =>
  (text) => [...new Set(sequence(item)(text))];

export const counts =
  (least: number, most: number): Parser<number[]> =>
  (text) =>
    list(count(least, most))(text).sort((a, b) => a - b);
