import { InvalidArgumentError } from "commander";
import parseDuration from "parse-duration";

type Parser<T> = (text: string) => T;

const LONGEST_MS = 24 * 3600_000;
const tidy = (text: string) =>
  text
    .replace(/[\s,]+$/, "")
    .trim()
    .toLowerCase();

export const count =
  (least: number, most: number): Parser<number> =>
  (text) => {
    const digits = tidy(text).replace(/(?<=\d)[_, ](?=\d{3}\b|\d{3}_)/g, "");
    const [, number, thousands] = /^(\d+) ?(k?)$/.exec(digits) ?? [];
    const value = Number(number) * (thousands ? 1000 : 1);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

/** In ms. */
export const duration =
  (least: number, most = LONGEST_MS): Parser<number> =>
  (text) => {
    const typed = tidy(text);
    if (/^[\d.]+$/.test(typed) && Number(typed) > 0) {
      throw new InvalidArgumentError(`${typed} is ambiguous: write ${typed}s or ${typed}ms.`);
    }
    // parse-duration skips what it cannot read, so each part is checked on its own.
    const parts = typed.match(/(?:\d+(?:\.\d+)?|\.\d+)\s*\p{L}+\s*|^0$/gu) ?? [];
    const values = parts.map((part) => parseDuration(part) ?? Number.NaN);
    const ms = typed && parts.join("") === typed ? values.reduce((a, b) => a + b) : Number.NaN;
    if (ms >= least && ms <= most) return ms;
    const longest = most === LONGEST_MS ? "24h" : `${most}ms`;
    throw new InvalidArgumentError(
      `Give a time from ${least}ms to ${longest}, such as 500ms or 2s.`,
    );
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
