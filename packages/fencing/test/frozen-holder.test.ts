import { fork } from "node:child_process";
import { once } from "node:events";
import { startNodes } from "@quorate/testkit";
import pg from "pg";
import { expect, onTestFinished, type TestContext, test } from "vitest";
import { startSet } from "./support/clients.js";
import { postgresBin, startPostgres } from "./support/postgres.js";

async function startHolder(args: string[]) {
  const child = fork(new URL("support/holder.mjs", import.meta.url), args, { execArgv: [] });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  const reply = () =>
    Promise.race([
      once(child, "message").then(([message]) => message),
      exited.then(() => Promise.reject(new Error("The holder exited."))),
    ]);
  const { token, count } = await reply();
  function sell(amount: number) {
    child.send(amount);
    return reply();
  }
  return { child, token, count, sell };
}

/** The storage starts with a stock of 10. */
async function freezeHolder(context: TestContext, url: string, stock: () => Promise<number>) {
  const args = [url, ...(await startSet(context, 3)).nodes.urls];
  const first = await startHolder(args);
  expect(await first.sell(1)).toBe("written");
  first.child.kill("SIGSTOP");

  const second = await startHolder(args);
  expect(second.token).toBeGreaterThan(first.token);
  expect(second.count).toBe(9);
  expect(await second.sell(3)).toBe("written");

  first.child.kill("SIGCONT");
  expect(await first.sell(2)).toBe("refused");
  expect(await stock()).toBe(6);

  // A successor that has only read is protected too.
  second.child.kill("SIGSTOP");
  const third = await startHolder(args);
  second.child.kill("SIGCONT");
  expect(await second.sell(4)).toBe("refused");
  expect(await third.sell(1)).toBe("written");
  expect(await stock()).toBe(5);
}

test("FencedStore refuses a holder that was frozen past its lease", async (context) => {
  const nodes = await startNodes(1);
  onTestFinished(() => nodes.stop());
  const [storage] = nodes;
  await storage.command("SET", "stock", 10);
  await freezeHolder(context, storage.url, async () =>
    Number(await storage.command("GET", "stock")),
  );
});

test.skipIf(!postgresBin && process.env.REQUIRE_POSTGRES !== "1")(
  "a conditional UPDATE in PostgreSQL refuses a holder that was frozen past its lease",
  async (context) => {
    const url = await startPostgres();
    const db = new pg.Client(url);
    await db.connect();
    onTestFinished(() => db.end());
    await db.query("CREATE TABLE stock (id int, count int, fence bigint NOT NULL DEFAULT 0)");
    await db.query("INSERT INTO stock VALUES (42, 10)");
    await freezeHolder(context, url, async () => (await db.query("TABLE stock")).rows[0].count);
  },
);
