import { setImmediate as nextTick } from "node:timers/promises";
import { expect, test } from "vitest";
import { summariseWaits } from "../src/contended/waits.js";
import { compare } from "../src/latency/comparisons.js";
import { timeline } from "../src/latency/fault.js";
import { drive, FAILED, UNANSWERED } from "../src/load/drive.js";
import { distinctNames } from "../src/load/names.js";
import { Tally } from "../src/load/tally.js";

/** Each cycle is [start, begin, total]. */
const samples = (elapsed, ...cycles) => ({
  elapsed,
  starts: Float64Array.from(cycles, (cycle) => cycle[0]),
  begins: Float64Array.from(cycles, (cycle) => cycle[1]),
  totals: Float64Array.from(cycles, (cycle) => cycle[2]),
});
const repeat = (count, cycle) => Array(count).fill(cycle);

test("throughput adds up the processes, and is the median of the rounds", () => {
  const round = (cycles) => repeat(2, samples(500, ...repeat(cycles, [0, 1, 3])));
  const { figures } = new Tally().add(round(10)).add(round(40)).add(round(20));
  expect(figures).toMatchObject({
    rounds: [40, 160, 80],
    throughput: 80,
    spread: 1.5,
    cycles: 140,
  });
  expect(figures.acquire.p50).toBeCloseTo(1, 2);
  expect(figures.release.p50).toBeCloseTo(2, 2);
  expect(figures.histogram).toEqual([{ underMs: 4.096, cycles: 140 }]);
});

test("failed and unanswered cycles are counted, and are no part of throughput", () => {
  const round = [samples(1000, [0, 1, 2], [0, UNANSWERED, FAILED], [900, 1, UNANSWERED])];
  expect(new Tally().add(round).figures).toMatchObject({ throughput: 1, failed: 2 });
  expect(timeline(round, 1000, 2).map(({ failed }) => failed)).toEqual([1, 1]);
});

test("a starved caller's wait counts, and the warm-up's grants do not", () => {
  const round = [samples(3000, [0, 5, 7], [1200, 5, 7], [1000, UNANSWERED, UNANSWERED])];
  const { throughput, wait, stillWaiting } = summariseWaits(round, 1000, 2000);
  expect({ throughput, stillWaiting }).toEqual({ throughput: 1, stillWaiting: 1 });
  expect(wait.max / 2000).toBeCloseTo(1, 2);
});

const result = (contender, role, throughput, callers = 16) => ({
  ...{ contender, role, throughput, callers },
  ...{ workload: "cycle", nodes: 5, failed: 0, cycle: { p50: 1, p99: 1 } },
});

test("latencies are not compared once cycles have failed", () => {
  const p99 = (failed) =>
    compare([{ ...result("quorate", "quorate", 1), failed }, result("a", "peer", 1)])[0].p99;
  expect([p99(0), p99(1)]).toEqual([1, Number.NaN]);
});

test("quorate is compared with the fastest peer of the same load, never with the floor", () => {
  const comparisons = compare([
    result("quorate", "quorate", 60),
    result("slow", "peer", 10),
    result("fast", "peer", 20),
    result("slow", "peer", 50, 256),
    result("bare", "floor", 40),
  ]);
  expect(comparisons).toMatchObject([{ against: "the fastest peer", peer: "fast", throughput: 3 }]);
});

test("names have the length asked for, and differ within and between processes", () => {
  const names = [0, 1, 31]
    .map((index) => distinctNames(index, 10))
    .flatMap((next) => [next(), next()]);
  expect(new Set(names).size).toBe(6);
  expect(names.map(({ length }) => length)).toEqual(repeat(6, 10));
});

test.each([
  ["throws", { begin: () => Promise.reject(new Error("no")) }],
  ["is refused", { begin: async () => null }],
  ["is not released", { begin: async () => ({}), end: async () => false }],
])("a cycle that %s is a failure", async (_, operation) => {
  const { totals } = await drive(operation, () => "", { ms: 5, graceMs: 10_000, callers: 2 });
  expect(new Set(totals)).toEqual(new Set([FAILED]));
});

test("an open loop starts every cycle on its schedule although none is answered", async () => {
  const hang = { begin: () => new Promise(() => {}) };
  const { starts, totals } = await drive(hang, () => "", {
    ms: 45,
    graceMs: 500,
    callers: 0,
    rate: 100,
  });
  expect([...starts].map(Math.round)).toEqual([0, 10, 20, 30, 40]);
  expect([...totals]).toEqual(repeat(5, UNANSWERED));
});

test("with --arrival tick no two calls start in one turn of the event loop", async () => {
  let turn = 0;
  let running = true;
  const counting = (async () => {
    for (; running; turn++) await nextTick();
  })();
  const turns = [];
  const begin = async () => turns.push(turn);
  await drive({ begin }, () => "", { ms: 5, graceMs: 10_000, callers: 8, arrival: "tick" });
  running = false;
  await counting;
  expect(turns.length).toBeGreaterThanOrEqual(8);
  expect(new Set(turns).size).toBe(turns.length);
});
