import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { ConfigurationError, Redlock } from "@quorate/core";
import { startNodes } from "@quorate/testkit";
import { RESP_TYPES } from "redis";
import { describe, expect, onTestFinished, test } from "vitest";
import { behaviourSuite } from "../behaviour.js";
import { anyLibrary, libraries } from "./libraries.js";

async function nodesFor(count, options?) {
  const nodes = await startNodes(count, options);
  onTestFinished(() => nodes.stop());
  return nodes;
}

function redlockOn(nodes, options?) {
  const redlock = new Redlock(nodes, { nodeTimeout: 2000, ...options });
  onTestFinished(() => redlock.close({ drain: 0 }));
  return redlock;
}

for (const [title, { single }] of Object.entries(libraries)) {
  behaviourSuite(title, async () => {
    const nodes = await startNodes(3);
    return { nodes: () => nodes.urls.map((url) => single(url)), stop: () => nodes.stop() };
  });
}

describe.each(["node-redis 6, RESP3", "ioredis 5", "ioredis 6, RESP3"])("%s", (title) => {
  const { single } = libraries[title];

  test("the client's key prefix and database apply once, and it stays open", async () => {
    const [node] = await nodesFor(1);
    const client = single(`${node.url}/2`, { keyPrefix: "app:" });
    await client.connect();
    const redlock = redlockOn([client]);
    await redlock.acquire("a");
    expect((await client.keys("*")).sort()).toEqual(["app:lock:a", "app:lock:~quorate:node"]);
    await redlock.close();
    expect(await client.ping()).toBe("PONG");
    await client.quit();
  });

  test("a wrong password is a configuration error that does not show it", async () => {
    const [node] = await nodesFor(1, { password: "right" });
    const client = single(`redis://127.0.0.1:${node.port}`, { password: "hunter2" });
    const error = await redlockOn([client])
      .acquire("a")
      .catch((error) => error);
    expect(error).toBeInstanceOf(ConfigurationError);
    expect(error.message).toMatch(/password/);
    expect(error.message).not.toMatch(/hunter2/);
  });

  test("a missing database is an error, not database 0", async () => {
    const [node] = await nodesFor(1);
    await expect(redlockOn([single(`${node.url}/99`)]).acquire("a")).rejects.toThrow(/database/);
  });

  test("locking resumes after the connection was cut", async () => {
    const [node] = await nodesFor(1);
    const link = await node.link();
    const redlock = redlockOn([single(link.url)]);
    const lock = await redlock.acquire("a");
    link.cut();
    await expect(redlock.tryAcquire("b")).rejects.toMatchObject({ code: "QUORUM_UNAVAILABLE" });
    link.heal();
    expect(await redlock.tryAcquire("b")).not.toBeNull();
    expect(await lock.release()).toBe(true);
  });
});

test("a client's type mapping does not change what the lock reads", async () => {
  const [node] = await nodesFor(1);
  const typeMapping = { [RESP_TYPES.BLOB_STRING]: Buffer, [RESP_TYPES.NUMBER]: String };
  const redlock = redlockOn([anyLibrary.single(node.url).withTypeMapping(typeMapping)]);
  await redlock.acquire("a", { label: "mine" });
  expect(await redlock.tryAcquire("a")).toBeNull();
  expect(await redlock.inspect("a")).toMatchObject({ held: true, label: "mine" });
});

test("an idle Redlock on ioredis clients lets the process exit", async () => {
  const nodes = await nodesFor(3);
  await nodes[2].kill();
  const program = `
    import { Redis } from "ioredis";
    import { Redlock } from "./packages/core/dist/index.js";
    const clients = process.argv.slice(1).map((url) => new Redis(url, { lazyConnect: true }));
    console.log(await new Redlock(clients).withLock("a", () => "ran"));`;
  const args = ["--input-type=module", "-e", program, ...nodes.urls];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 30_000 });
  expect(stdout).toBe("ran\n");
});
