import { duration, redact } from "@quorate/cli/text";
import { expect, test } from "vitest";
import { parseUrls } from "../src/cli/urls.js";
import { choice, count, counts, list, sequence } from "../src/cli/values.js";
import { rejoinValues } from "../src/cli/words.js";

test.each([
  ["30s", 30_000],
  [" 2 S, ", 2000],
  ["1.5 seconds", 1500],
  ["10min", 600_000],
  ["1m 30s", 90_000],
  ["250MS", 250],
])("the duration %j is %d ms", (typed, ms) => {
  expect(duration(10)(typed)).toBe(ms);
});

test("a bare number is an ambiguous duration, and the error offers both readings", () => {
  expect(() => duration(10)("30")).toThrow("30 is ambiguous: write 30s or 30ms");
});

test.each(["", "soon", "-2s", "2 parsecs", "1,5s", "1m30", "2s!", "1ms", "3 days", "0"])(
  "the duration %j is refused",
  (typed) => {
    expect(() => duration(10)(typed)).toThrow("Give a time");
  },
);

test.each(["10000", "10 000", "10,000", "10_000", "10K", " 10000, "])(
  "%j counts as 10000",
  (typed) => {
    expect(count(1, 1e6)(typed)).toBe(10_000);
  },
);

test.each(["", "0", "-1", "1.5", "1,5", "0x10", "many", "1000001"])(
  "the count %j is refused",
  (typed) => {
    expect(() => count(1, 1e6)(typed)).toThrow("from 1 to 1000000");
  },
);

test("lists take any spacing, order, letter case and trailing comma", () => {
  expect(counts(1, 1000)(" 256, 1 16,,16,")).toEqual([1, 16, 256]);
  expect(list(choice(["redlock4", "bare"]))("Redlock4 BARE,")).toEqual(["redlock4", "bare"]);
  expect(sequence(duration(0))("1ms, 1 ms,0,30MS,")).toEqual([1, 1, 0, 30]);
});

test("a thousands separator in a list is named as ambiguous", () => {
  expect(() => counts(1, 1e6)("100,10,000")).toThrow("10,000 is ambiguous in a list: write 10000");
});

test("URLs may share one flag, and a comma in a password stays in it", () => {
  expect(parseUrls([" REDIS://:a,b@one:1/2, rediss://two,", "redis://three"])).toEqual([
    "redis://:a,b@one:1/2",
    "rediss://two",
    "redis://three",
  ]);
});

test.each([
  ":hunter2@host",
  "http://:hunter2@host",
  "redis://u:1#hunter2@host",
  "redis://host?password=hunter2",
])("the error for the malformed URL %j does not repeat it", (url) => {
  expect(() => parseUrls([url])).toThrow(/^--url number 1 is not a Redis URL(?!.*hunter2)/);
});

test("a password is hidden even if it holds an @", () => {
  expect(redact("redis://me:a@b@host:1")).toBe("redis://***@host:1");
});

test.each([
  ["--nodes 1, 3 5 --peers", ["--nodes", "1, 3 5", "--peers"]],
  ["--duration=2 s --rtt 1 ms, 2 ms", ["--duration=2 s", "--rtt", "1 ms, 2 ms"]],
  ["scale --count 10 000 heap held", ["scale", "--count", "10 000", "heap", "held"]],
  ["--json run1 s", ["--json", "run1", "s"]],
])("values need no quotes around their spaces: %s", (typed, words) => {
  expect(rejoinValues(typed.split(" "))).toEqual(words);
});
