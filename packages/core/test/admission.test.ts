import fc from "fast-check";
import { expect, test } from "vitest";
import { inheritedMark, remainingWaits } from "../src/quorum/admission.js";
import { majorityOf } from "../src/quorum/tally.js";

const BLANK = { doubted: false, hasEvicted: false, lacksMark: false, ageMs: 0, ttl: 0, mark: 0 };
const intact = (ttl = 0, more = {}) => ({ ...BLANK, ttl, ...more });
const forgot = (ageMs = 0, more = {}) => ({ ...BLANK, doubted: true, ageMs, ...more });
const evicted = () => forgot(0, { hasEvicted: true });
const silent = undefined;

const waits = (survey, rules = {}) =>
  remainingWaits(survey, {
    majority: majorityOf(survey.length),
    strict: false,
    maxTtl: 60_000,
    seenTtl: 0,
    surveyMs: 1,
    drift: (ttl) => ttl / 100,
    ...rules,
  });

// biome-ignore format: one case a line
test.for([
  ["a new set votes at once", [forgot(), forgot(), forgot()], {}, [0, 0, 0]],
  ["so does a new single node", [forgot()], {}, [0]],
  ["so does a new set with a minority down", [forgot(), forgot(), silent], {}, [0, 0, 0]],
  ["a strict new set waits for maxTtl", [forgot(), forgot()], { strict: true }, [60_600, 60_600]],
  ["one node waits for the longest lease of the rest", [forgot(), intact(9000), intact(5000)], {}, [9090, 0, 0]],
  ["in strict mode too", [forgot(), intact(9000), intact()], { strict: true }, [9090, 0, 0]],
  ["time already spent out counts", [forgot(9000), intact(9000), intact()], {}, [90, 0, 0]],
  ["the wait is at least two attempts long", [forgot(), intact(100), intact()], {}, [4040, 0, 0]],
  ["a slow survey lengthens that", [forgot(), intact(), intact()], { surveyMs: 3000 }, [5050, 0, 0]],
  ["half of an even set knows every lease", [forgot(), silent, intact(9000), intact()], {}, [9090, 0, 0, 0]],
  ["a silent node may know of any lease", [forgot(), intact(100), silent], {}, [60_600, 0, 0]],
  ["or of one beyond our maxTtl", [forgot(), intact(90_000), silent], {}, [90_900, 0, 0]],
  ["a restarted majority goes by the survivor", [forgot(), forgot(), intact(500)], {}, [505, 505, 0]],
  ["or by a stale record", [forgot(0, { ttl: 700 })], {}, [707]],
  ["or by what the client has seen", [forgot()], { seenTtl: 800 }, [808]],
  ["and rejoins only as a majority", [forgot(900), forgot(100), forgot()], { seenTtl: 500 }, [405, 405, 505]],
  ["eviction rules the shortcut out", [evicted(), forgot(), forgot()], {}, [60_600, 60_600, 60_600]],
])("%s", ([, survey, rules, expected]) => {
  expect(waits(survey, rules)).toEqual(expected);
});

const ms = fc.integer({ min: 0, max: 60_000 });
const standing = fc.record({
  doubted: fc.boolean(),
  hasEvicted: fc.constantFrom(false, false, false, true),
  lacksMark: fc.boolean(),
  ageMs: ms,
  ttl: ms,
  mark: ms,
});
const surveys = fc.array(fc.option(standing, { nil: silent }), { minLength: 1, maxLength: 7 });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 2000 });

/** A survey, and a majority of its nodes that once granted a lease. */
const histories = surveys.chain((survey) => {
  const grantors = fc.subarray([...survey.keys()], { minLength: majorityOf(survey.length) });
  return fc.tuple(fc.constant(survey), grantors);
});

test("no node votes while a lease that it forgot can last, if strict or if anyone remembers", () => {
  check(histories, ms, fc.boolean(), ([before, grantors], lease, strict) => {
    const remembers = (node, index) => node && !node.doubted && grantors.includes(index);
    const survey = before.map((node, index) =>
      remembers(node, index) ? { ...node, ttl: Math.max(node.ttl, lease) } : node,
    );
    const seenTtl = strict || survey.some(remembers) ? 0 : lease;
    for (const [index, wait] of waits(survey, { strict, seenTtl }).entries()) {
      if (!survey[index]?.doubted) expect(wait).toBe(0);
      else expect(survey[index].ageMs + wait).toBeGreaterThanOrEqual(lease * 1.01 - 1e-6);
    }
  });
});

test("a node is admitted when its announced wait is over, and that is within maxTtl", () => {
  check(surveys, ms, fc.boolean(), (survey, seenTtl, strict) => {
    for (const [index, wait] of waits(survey, { seenTtl, strict }).entries()) {
      const later = survey.map((node) => node && { ...node, ageMs: node.ageMs + Math.ceil(wait) });
      expect(wait).toBeLessThanOrEqual(60_600);
      expect(waits(later, { seenTtl, strict })[index]).toBe(0);
    }
  });
});

test("the order in which nodes are listed does not matter", () => {
  check(surveys, (survey) => {
    expect(waits(survey.toReversed())).toEqual(waits(survey).toReversed());
  });
});

test.for([
  ["the highest of an intact majority", [forgot(), intact(0, { mark: 7 }), intact()], 7],
  ["none while a silent node may have a higher", [forgot(), intact(), silent], undefined],
  ["none from nodes that lack it", [intact(0, { lacksMark: true }), intact(), silent], undefined],
  [
    "none while a silent node may have kept what others lost",
    [forgot(0, { mark: 3 }), forgot(), silent],
    undefined,
  ],
  ["what is left once all have answered", [forgot(0, { mark: 3 }), forgot(), forgot()], 3],
  ["zero for a new set", [forgot(), forgot(), silent], 0],
])("the inherited mark is %s", ([, survey, expected]) => {
  expect(inheritedMark(survey, 2)).toBe(expected);
});

test("an inherited mark is never below one that a majority stored, unless a majority forgot", () => {
  check(histories, ([before, grantors]) => {
    const majority = majorityOf(before.length);
    const keeps = (node) => node && !node.doubted && !node.lacksMark;
    fc.pre(before.filter((node) => node && !keeps(node)).length < majority);
    const survey = before.map((node, index) =>
      keeps(node) && grantors.includes(index) ? { ...node, mark: 100_000 } : node,
    );
    expect([100_000, undefined]).toContain(inheritedMark(survey, majority));
  });
});
