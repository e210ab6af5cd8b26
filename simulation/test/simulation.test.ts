import { beforeAll, expect, test } from "vitest";
import { runRange } from "../src/campaign.js";
import { faults } from "../src/scenario/faults.js";
import { Simulator } from "../src/simulator.js";

let simulator: Simulator;
beforeAll(async () => {
  simulator = await Simulator.start();
});

test("a fixed set of seeds meets every fault and call, and violates nothing", async () => {
  const { failures, counts } = await runRange(simulator, { from: 1, count: 400 });

  expect(failures).toEqual([]);
  const grants = ["lock", "fenced", "permit", "read", "write"].map((kind) => `granted ${kind}`);
  const calls = ["within", "extend", "handOver", "takeOver", "forceRelease", "abandon", "aborted"];
  const errors = ["LOCK_BUSY", "LOCK_LOST", "QUORUM_UNAVAILABLE", "CLOSED"];
  const expected = [...Object.keys(faults), ...grants, ...calls, ...errors];
  expect(Object.keys(counts)).toEqual(expect.arrayContaining(expected));
}, 300_000);

test("a seed gives the same trace every time, and keeping a trace changes nothing", async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const [first, second] = [[], []];
    const traced = await simulator.run(seed, { trace: first });
    const untraced = await simulator.run(seed);
    await simulator.run(seed, { trace: second });

    expect(first.length).toBeGreaterThan(10);
    expect(second).toEqual(first);
    expect(untraced).toEqual(traced);
  }
});

test.for([
  ["with the guard off", "guard", "exclusion"],
  ["with a quorum one too small", "quorum", "exclusion"],
  ["without the drift allowance", "drift", "exclusion"],
  ["with the largest INCR as the token", "fencing", "tokens"],
] as const)("%s, it finds a violation", { timeout: 300_000 }, async ([, broken, invariant]) => {
  let seed = 0;
  let found = false;
  while (!found && ++seed <= 3000) {
    found = (await simulator.run(seed, { broken })).failure?.invariant === invariant;
  }

  expect(found).toBe(true);
  expect((await simulator.run(seed)).failure).toBeUndefined();
});
