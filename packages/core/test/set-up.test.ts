import { inspect } from "node:util";
import { ConfigurationError, Redlock } from "@quorate/core";
import { createClient } from "@redis/client";
import { addressOf, each, failure, keysOn, settle, states, tell, test } from "./support.js";

const PASSWORD = "hunter2-Secret";
const withLogin = (node, login) => `redis://${login}@${addressOf(node)}`;
/** A call that waits for ever can only end because no retry can help. */
const refusal = (redlock) => failure(redlock.acquire("a", { wait: Infinity }));

test.concurrent("URLs work as people type them", async ({ rig, expect }) => {
  const [node] = await rig.nodes(1, { unixSocket: true });
  await node.command("ACL", "SETUSER", "app", "on", ">p@ss/w:rd", "~*", "&*", "+@all");
  const urls = [
    ` ${node.url}/\n`,
    node.url.toUpperCase(),
    `unix://${node.socketPath}`,
    withLogin(node, `app:${encodeURIComponent("p@ss/w:rd")}`),
  ];
  await (await rig.connect([node])).acquire("a");
  for (const url of urls) expect(await rig.redlock([url]).tryAcquire("a")).toBeNull();
  await rig.redlock([`${node.url}/3`]).acquire("a");
  expect(await node.command("INFO", "keyspace")).toContain("db3:");
});

test.concurrent("TLS works, and an unknown certificate is refused", async ({ rig, expect }) => {
  const [node] = await rig.nodes(1, { tls: true });
  const error = await refusal(rig.redlock([node]));
  expect(error).toBeInstanceOf(ConfigurationError);
  expect(error.message).toMatch(/trusts the server's CA/);
  const client = createClient({ url: node.url, socket: { tls: true, ca: node.ca } });
  expect(await rig.redlock([client]).withLock("a", () => "ran")).toBe("ran");
});

test.concurrent("one server under two spellings is refused, and gets no key", async ({
  rig,
  expect,
}) => {
  const [node] = await rig.nodes(1, { unixSocket: true });
  const aliases = [`redis://localhost:${node.port}/1`, `unix://${node.socketPath}`];
  for (const alias of [...aliases, await node.link()]) {
    const redlock = rig.redlock([node, alias]);
    const error = await refusal(redlock);
    expect(error).toBeInstanceOf(ConfigurationError);
    expect(error.message).toMatch(/listed twice/);
    expect(await states(redlock)).toEqual(["misconfigured", "misconfigured"]);
  }
  expect(await keysOn([node])).toEqual([]);
});

for (const [fault, urlOf, remedy] of [
  ["a wrong password", (node) => withLogin(node, ":wrong"), /Check the user name and password/],
  ["a missing password", (node) => `redis://${addressOf(node)}`, /Check the user name and pass/],
  ["an unknown user", (node) => withLogin(node, `x:${PASSWORD}`), /Check the user name/],
  ["a database that does not exist", (node) => `${node.url}/99`, /Check the database number/],
]) {
  test.concurrent(`${fault} is fatal on a majority only`, async ({ rig, expect }) => {
    const nodes = await rig.nodes(3, { password: PASSWORD });
    const redlock = rig.redlock(nodes.map(urlOf));
    const calls = [refusal(redlock), failure(redlock.ready()), failure(redlock.inspect("a"))];
    for (const error of await Promise.all(calls)) {
      expect(error).toBeInstanceOf(ConfigurationError);
      expect(error).toMatchObject({
        code: "MISCONFIGURED",
        message: expect.stringMatching(remedy),
      });
    }
    expect(await tell(nodes, "DBSIZE")).toEqual([0, 0, 0]);

    const mostlyRight = rig.redlock([urlOf(nodes[0]), nodes[1], nodes[2]]);
    expect(await mostlyRight.tryAcquire("a")).not.toBeNull();
    expect(await states(mostlyRight)).toEqual(["misconfigured", "voting", "voting"]);
  });
}

for (const denial of ["-@scripting", "-set", "-hmget", "resetkeys"]) {
  test.concurrent(`the ACL rule ${denial} is refused, naming a rule that works`, async ({
    rig,
    expect,
  }) => {
    const nodes = await rig.nodes(1);
    await tell(nodes, "ACL", "SETUSER", "default", denial);
    const error = await refusal(rig.redlock(nodes));
    expect(error).toBeInstanceOf(ConfigurationError);

    const rule = /ACL rule ([^,]*)/.exec(error.message)[1].split(" ");
    await tell(nodes, "ACL", "SETUSER", "app", "reset", "resetchannels", "on", ">pw", ...rule);
    const redlock = rig.redlock([withLogin(nodes[0], "app:pw")]);
    const lock = await redlock.acquire("a");
    const waiting = redlock.acquire("a");
    await expect.poll(() => nodes[0].command("PUBSUB", "CHANNELS")).toHaveLength(1);
    expect((await redlock.list().next()).value).toMatchObject({ name: "a", waiters: 1 });
    await (await lock.extend()).release();
    await redlock.takeOver(await (await waiting).handOver());
    expect(await redlock.forceRelease("a")).toBe(true);
  });
}

test.concurrent("a client recovers once its set-up is mended", async ({ rig, expect }) => {
  const nodes = await rig.nodes(1, { password: PASSWORD });
  const redlock = rig.redlock([withLogin(nodes[0], ":next")]);
  expect(await refusal(redlock)).toBeInstanceOf(ConfigurationError);
  await tell(nodes, "ACL", "SETUSER", "default", ">next");
  expect(await redlock.tryAcquire("a")).not.toBeNull();
});

test.concurrent("no error, event, report or object shows a password", async ({ rig, expect }) => {
  const nodes = await rig.nodes(3, { password: PASSWORD });
  const noAuth = ["--rename-command", "AUTH", "", "--rename-command", "HELLO", ""];
  const [echoing] = await rig.nodes(1, { args: noAuth });
  const seen = [
    ...nodes.map((node) => rig.events("quorate:node", addressOf(node))),
    ...["acquire", "renew", "loss", "release"].map((kind) => rig.events(`quorate:${kind}`, "pw")),
  ];
  const redlock = await rig.connect(nodes);
  const lock = await (await redlock.acquire("pw")).extend();
  await settle(redlock);
  seen.push(redlock, lock, await failure(redlock.acquire("pw", { wait: 0 })));
  const wrongUrls = [withLogin(nodes[0], `x:${PASSWORD}`), withLogin(echoing, `:${PASSWORD}`)];
  for (const url of wrongUrls) {
    for (const node of [url, createClient({ url })]) {
      const refused = rig.redlock([node]);
      seen.push(refused, await failure(refused.tryAcquire("pw")), await refused.health());
    }
  }
  await each(nodes, (node) => node.kill());
  seen.push(await failure(lock.extend()), await redlock.health(), await redlock.close());

  const text = inspect(seen, { depth: Infinity, showHidden: true, maxStringLength: Infinity });
  expect(text).toMatch(/WRONGPASS/);
  expect(text).toMatch(/ECONNREFUSED/);
  expect(text).not.toContain(PASSWORD);
});

test.concurrent("no mistake in the constructor's arguments shows a password", async ({
  rig,
  expect,
}) => {
  const [{ url }] = await rig.nodes(1, { password: PASSWORD });
  const mistakes = [
    [`${url}0000`],
    [`${url},${url}`],
    [url.replace("redis", "http")],
    [url.replace("@", "#@")],
    [url.replace("@", "%@")],
    [[url, url]],
    [[[url]]],
    [{ url }],
    [url, url],
    [url, { password: PASSWORD }],
  ];
  for (const args of mistakes) {
    const error = await failure((async () => new Redlock(...args))());
    expect(error.name).toMatch(/TypeError|ConfigurationError/);
    expect(inspect(error, { showHidden: true })).not.toContain(PASSWORD);
  }
});
