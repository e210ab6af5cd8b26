import { findProgram } from "./programs.js";

export interface ServerProgram {
  /** The full path of redis-server or valkey-server. */
  readonly program: string;
  /** The whole environment to run it in. */
  readonly env: NodeJS.ProcessEnv;
}

export async function findServer(): Promise<ServerProgram> {
  const program = findProgram(process.env.REDIS_SERVER || "redis-server", "valkey-server");
  if (!program) throw new Error("Install redis-server or valkey-server, or set REDIS_SERVER.");
  return { program, env: process.env };
}
