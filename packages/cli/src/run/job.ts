import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { Failure } from "../failure.js";
import { Family } from "./family.js";
import type { Notice, Order, Outcome, Task } from "./protocol.js";

/** The command, as `quorate run` sees it: through the warden. */
export class Job implements Disposable {
  readonly ready: Promise<unknown>;
  started = false;
  readonly #warden: ChildProcess;
  readonly #ended: Promise<Outcome>;

  constructor(env: NodeJS.ProcessEnv) {
    // In a session of its own, so that nothing aimed at our process group reaches it.
    this.#warden = fork(new URL("warden.js", import.meta.url), {
      detached: true,
      execArgv: [],
      env: { ...env, NODE_OPTIONS: "" },
    });
    this.#ended = this.#watch();
    this.ready = Promise.race([once(this.#warden, "message"), this.#ended]);
    this.ready.catch(() => {});
  }

  /** Settles once the command and everything that it started have ended. */
  run(task: Task): Promise<Outcome> {
    this.started = true;
    // A suspended process cannot renew, so the command must not work on meanwhile.
    process.on("SIGTSTP", () => {
      this.#send({ type: "signal", signal: "SIGSTOP" }, () => process.kill(process.pid, "SIGSTOP"));
    });
    process.on("SIGCONT", () => this.signal("SIGCONT"));
    // Last, because the command can be running before this process gets its next turn.
    this.#send({ type: "start", task });
    return this.#ended;
  }

  postpone(killAt: number): void {
    this.#send({ type: "postpone", killAt });
  }

  signal(signal: NodeJS.Signals): void {
    this.#send({ type: "signal", signal });
  }

  stop(): void {
    this.#send({ type: "stop" });
  }

  [Symbol.dispose](): void {
    if (this.#warden.connected) this.#warden.disconnect();
  }

  /** An order fails only when the warden has gone, which `#watch` deals with. */
  #send(order: Order, sent = () => {}): void {
    this.#warden.send(order, sent);
  }

  #watch(): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      let family: Family | undefined;
      this.#warden.on("error", reject);
      this.#warden.on("message", (notice: Notice) => {
        if (notice.type === "started") family = new Family(notice.pid);
        if (notice.type !== "ended") return;
        family = undefined;
        resolve(notice.outcome);
      });
      this.#warden.on("disconnect", async () => {
        await family?.end(-Infinity);
        reject(new Failure("INTERNAL", "The command's warden died, so the command was killed."));
      });
    });
  }
}
