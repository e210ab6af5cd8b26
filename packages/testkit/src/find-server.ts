import { tmpdir } from "node:os";
import { inspect } from "node:util";
import { fetchServer } from "./fetch-server.js";
import { findProgram } from "./programs.js";
import { Workspace } from "./workspace.js";

export interface ServerProgram {
  /** The full path of redis-server or valkey-server. */
  readonly program: string;
  /** The whole environment to run it in. */
  readonly env: NodeJS.ProcessEnv;
}

const verified = new Set<string>();

/** Takes `REDIS_SERVER`, else a server on PATH, else fetches one into a cache folder. */
export async function findServer(): Promise<ServerProgram> {
  if (process.platform === "win32") {
    throw new Error("The testkit needs POSIX signals. On Windows, run it under WSL.");
  }
  const chosen = process.env.REDIS_SERVER?.trim();
  const program = chosen ? await verify(chosen) : findProgram("redis-server", "valkey-server");
  return program ? { program, env: { ...process.env } } : fetchServer();
}

async function verify(chosen: string): Promise<string> {
  const wrong = (reason: string) =>
    new Error(
      `REDIS_SERVER is ${inspect(chosen.replace(/\/\/.*@/s, "//***@"))}, which ${reason}. ` +
        "Set it to the path of a redis-server or valkey-server program, or unset it.",
    );
  const program = findProgram(chosen);
  if (!program) throw wrong("is not an executable file");
  if (verified.has(program)) return program;
  const workspace = await Workspace.create(tmpdir());
  try {
    await workspace.run([program, "--version"]).catch((error) => {
      throw wrong(`does not run (${error.message})`);
    });
    if (!/\bv=\d/.test(workspace.output)) throw wrong("is not a Redis or Valkey server");
  } finally {
    await workspace.remove();
  }
  verified.add(program);
  return program;
}
