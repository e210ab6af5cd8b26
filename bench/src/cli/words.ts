import parseDuration from "parse-duration";

const FILE_FLAGS = ["--json", "--html"];

const continues = (value: string, word: string) =>
  !word.startsWith("-") &&
  (value.endsWith(",") || /^[\d,]/.test(word) || (/\d$/.test(value) && isUnit(word)));

const isUnit = (word: string) =>
  /^\p{L}+(,.*)?$/u.test(word) && parseDuration(`1${word.split(",")[0]}`) !== null;

/** Joins a flag's value that the shell split at its spaces: `--nodes 1, 3` or `--duration 2 s`. */
export function rejoinValues(words: readonly string[]): string[] {
  const joined: string[] = [];
  for (const word of words) {
    const value = joined.at(-1) ?? "";
    const flag = value.startsWith("--") ? /^[^=]+(?==)/.exec(value)?.[0] : joined.at(-2);
    if (flag?.startsWith("--") && !FILE_FLAGS.includes(flag) && continues(value, word)) {
      joined[joined.length - 1] = `${value} ${word}`;
    } else {
      joined.push(word);
    }
  }
  return joined;
}
