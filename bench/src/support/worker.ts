import { fork } from "node:child_process";
import { messageOf } from "./errors.js";
import { interrupted } from "./interrupt.js";

type Methods = Record<string, (...args: never[]) => unknown>;
type Request = { id: number; method: string; args: never[] };
type Reply = { id: number; value?: unknown; error?: string };

export interface Worker<Api extends Methods> {
  call<Method extends keyof Api>(
    method: Method,
    ...args: Parameters<Api[Method]>
  ): Promise<Awaited<ReturnType<Api[Method]>>>;
  signal(signal: NodeJS.Signals): void;
  /** Kills the process, without giving it a chance to release anything. */
  stop(): Promise<void>;
}

/** Runs a module that calls `serve` in a fresh process. */
export function startWorker<Api extends Methods>(module: URL): Worker<Api> {
  interrupted.throwIfAborted();
  const child = fork(module, {
    execArgv: [...process.execArgv, "--expose-gc"],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    signal: interrupted,
    killSignal: "SIGKILL",
  });
  const pending = new Map<number, (reply: Omit<Reply, "id">) => void>();
  let nextId = 0;

  const ended = new Promise<void>((resolve) => {
    const end = (cause: unknown) => {
      for (const settle of pending.values()) settle({ error: `a worker ended early (${cause})` });
      resolve();
    };
    child.on("exit", (code, signal) => end(signal ?? `exit code ${code}`));
    child.on("error", (error) => child.pid === undefined && end(error.message));
  });
  child.on("message", (reply: Reply) => pending.get(reply.id)?.(reply));

  return {
    call: (method, ...args) =>
      new Promise((resolve, reject) => {
        const id = nextId++;
        pending.set(id, ({ value, error }) => {
          pending.delete(id);
          if (error === undefined) resolve(value as never);
          else reject(new Error(error));
        });
        child.send({ id, method, args }, (error) => {
          if (error) pending.get(id)?.({ error: "a worker ended early" });
        });
      }),
    signal: (signal) => void child.kill(signal),
    stop() {
      // Under `node --cpu-prof` it has to exit by itself, to write its profile.
      if (process.execArgv.includes("--cpu-prof") && child.connected) child.disconnect();
      else child.kill("SIGKILL");
      return ended;
    },
  };
}

/** Answers the parent's calls until the parent goes away. */
export function serve<Api extends Methods>(api: Api): Api {
  // Ctrl-C reaches the whole process group, and the parent decides the order of the clean-up.
  process.on("SIGINT", () => {});
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ id, method, args }: Request) => {
    try {
      const value = await api[method]?.(...args);
      process.send?.({ id, value });
    } catch (error) {
      process.send?.({ id, error: messageOf(error) });
    }
  });
  return api;
}
