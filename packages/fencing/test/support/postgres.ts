import { execFile, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

const DEBIAN = "/usr/lib/postgresql";
const output = (program: string, ...args: string[]) =>
  spawnSync(program, args, { encoding: "utf8" }).stdout?.trim();

/** The folder of PostgreSQL's programs, if it is installed. pg_config may belong to a client only. */
export const postgresBin = [
  output("pg_config", "--bindir"),
  ...(process.env.PATH ?? "").split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((version) => join(DEBIAN, version, "bin")),
].find((bin) => bin && ["initdb", "postgres"].every((name) => existsSync(join(bin, name))));

// The server ends when stdin does, so it cannot outlive this process.
const SUPERVISOR = `exec 3<&0; "$@" & server=$!; (read _ <&3; kill -QUIT $server) & wait $server`;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a server that ends with the test, and gives its URL. */
export async function startPostgres(): Promise<string> {
  if (!postgresBin)
    throw new Error("PostgreSQL is not installed: initdb and postgres are missing.");
  const cwd = await mkdtemp(join(tmpdir(), "quorate-postgres-"));
  onTestFinished(() => rm(cwd, { recursive: true, force: true }));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 && {
    uid: Number(output("id", "-u", "nobody")),
    gid: Number(output("id", "-g", "nobody")),
  };
  if (user) await chown(cwd, user.uid, user.gid);
  const options = { cwd, env: { ...process.env, LC_ALL: "C" }, ...user };

  const password = randomUUID();
  await writeFile(join(cwd, "password"), password);
  if (user) await chown(join(cwd, "password"), user.uid, user.gid);
  const setup = [
    "-D",
    "data",
    "-U",
    "postgres",
    "-A",
    "password",
    "--pwfile=password",
    "--no-sync",
  ];
  await promisify(execFile)(join(postgresBin, "initdb"), setup, options);

  const port = await freePort();
  const flags = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F"];
  const server = spawn(
    "sh",
    ["-c", SUPERVISOR, "sh", join(postgresBin, "postgres"), ...flags],
    options,
  );
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.stdin.end();
    await exited;
  });
  await new Promise<void>((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (text) => {
      log += text;
      if (log.includes("ready to accept connections")) resolve();
    });
    exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)), reject);
  });
  return `postgres://postgres:${password}@127.0.0.1:${port}/postgres`;
}
