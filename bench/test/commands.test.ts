import { expect, test } from "vitest";
import { measure } from "./bin.js";

test("contended runs a peer at each retry delay, and quorate with a node frozen too", async () => {
  const { measurements } = await measure(
    "contended --nodes 3 --processes 2 --waiters 6 --duration 300ms --fault freeze",
    ...["--only", "quorate,redis-kit", "--retry-delays", "2ms,5ms"],
  );
  expect(measurements).toMatchObject([
    { contender: "quorate", waiters: 6, failed: 0 },
    { contender: "quorate", frozen: true, failed: 0 },
    { contender: "redis-kit", retryDelay: 2 },
    { contender: "redis-kit", retryDelay: 5 },
  ]);
  for (const { wait } of measurements) expect(wait.max).toBeGreaterThan(0);
});

test("quorate has the right outcome under each of the seven faults", async () => {
  const { verdicts, minority } = await measure("faults --duration 100ms");
  expect(verdicts.map(({ passed }) => passed)).toEqual(Array(7).fill(true));
  expect(minority.map(({ degraded }) => degraded.failed)).toEqual([0, 0]);
}, 180_000);

test("a short chaos run grants plain and fenced locks, and finds no violation", async () => {
  const { violations, granted, fenced, injected } = await measure("chaos --duration 4s --seed 1");
  expect(violations).toEqual([]);
  expect(fenced).toBeGreaterThan(0);
  expect(granted).toBeGreaterThan(fenced);
  expect(Object.keys(injected).length).toBeGreaterThan(3);
});

test("scale runs the checks that are named", async () => {
  const results = await measure(
    "scale heap,held Burst renewal fenced --nodes 3 --count 300 --duration 50ms",
  );
  expect(results.heap.cycles).toBe(300);
  expect(results.held["locks held"]).toBe(300);
  expect(results.burst).toMatchObject({
    "tryAcquire: granted": 300,
    "tryAcquire: false outages": 0,
  });
  expect(results.renewal.lost).toBe(0);
  expect(results.fenced["bytes left on the fullest node"]).toBeGreaterThan(0);
  expect(results.successor).toBeUndefined();
});

test("a killed holder's successor starts after the lease has ended", async () => {
  const { successor } = await measure("scale successor --nodes 3 --count 1");
  expect(successor["median ms from lease end to successor"]).toBeGreaterThan(-5);
});
