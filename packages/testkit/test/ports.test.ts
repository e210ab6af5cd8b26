import { expect, onTestFinished, test, vi } from "vitest";
import { claimPort } from "../src/ports.js";

// Every search starts at the same port, as the unluckiest pair of processes would.
vi.mock("node:crypto", async (original) => ({ ...(await original()), randomInt: () => 0 }));

test("a claimed port is not handed out again, though nothing listens on it", async () => {
  const first = await claimPort();
  const second = await claimPort();
  for (const claim of [first, second]) onTestFinished(() => void claim.release());
  expect(second.port).not.toBe(first.port);
});
