import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join, resolve } from "node:path";

// Its input closes however the owner ends, SIGKILL included, so no signal handler is needed.
// The last line read is the process group still running, or empty.
const WATCHDOG = `
trap '' INT TERM HUP
group=
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group" 2>/dev/null
rm -rf -- "$1" 2>/dev/null || { sleep 1; rm -rf -- "$1"; }`;

// A program reports its own id before it starts, so there is no moment when it runs unwatched.
const REPORT_AND_RUN = 'echo $$ >&3 && exec "$@" 3>&-';

/** A private folder, and one program at a time in it. Neither outlives this process. */
export class Workspace {
  readonly dir: string;
  readonly #watchdog: ChildProcess;
  #program: ChildProcess | undefined;

  static async create(parent: string): Promise<Workspace> {
    const workspace = new Workspace(parent);
    await once(workspace.#watchdog, "spawn");
    try {
      mkdirSync(workspace.dir, { mode: 0o700 });
    } catch (error) {
      await workspace.remove();
      throw error;
    }
    return workspace;
  }

  private constructor(parent: string) {
    this.dir = resolve(parent, `quorate-${randomBytes(6).toString("hex")}`);
    // Sharing stderr makes whoever reads this process's output wait for the clean-up too.
    this.#watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "quorate-watchdog", this.dir], {
      detached: true,
      stdio: ["pipe", "ignore", "inherit"],
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    });
    this.#watchdog.unref();
    (this.#watchdog.stdin as Socket | null)?.unref().on("error", () => {});
  }

  get running(): boolean {
    return isRunning(this.#program);
  }

  /** What the latest program has printed. */
  get output(): string {
    return readFileSync(join(this.dir, "output.log"), "utf8");
  }

  /** Starts a program in a process group of its own, out of reach of the terminal's Ctrl-C. */
  async start(argv: readonly string[], env = process.env): Promise<ChildProcess> {
    const log = openSync(join(this.dir, "output.log"), "w");
    try {
      const program = spawn("/bin/sh", ["-c", REPORT_AND_RUN, "sh", ...argv], {
        cwd: this.dir,
        detached: true,
        stdio: ["ignore", log, log, this.#watchdog.stdin],
        env,
      });
      this.#program = program;
      program.unref();
      program.once("exit", () => {
        // A server's background save would otherwise outlive it.
        signalGroup(program, "SIGKILL");
        this.#watchdog.stdin?.write("\n");
      });
      await once(program, "spawn");
      return program;
    } finally {
      closeSync(log);
    }
  }

  /** Runs a program to its end, and throws its last words if it fails. */
  async run(argv: readonly string[], env = process.env): Promise<void> {
    const program = await this.start(argv, env);
    await exited(program);
    if (program.exitCode !== 0) throw new Error(`${argv[0]} failed: ${this.lastWords()}`);
  }

  lastWords(): string {
    return this.output.trim().split("\n").slice(-6).join("\n");
  }

  signal(signal: NodeJS.Signals): void {
    if (isRunning(this.#program)) signalGroup(this.#program, signal);
  }

  async kill(): Promise<void> {
    this.signal("SIGKILL");
    await exited(this.#program);
  }

  async remove(): Promise<void> {
    await this.kill();
    this.#watchdog.stdin?.destroy();
    await exited(this.#watchdog);
  }
}

function isRunning(child: ChildProcess | undefined): child is ChildProcess {
  return child?.pid !== undefined && child.exitCode === null && child.signalCode === null;
}

async function exited(child: ChildProcess | undefined): Promise<void> {
  if (!isRunning(child)) return;
  child.ref();
  await once(child, "exit");
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(-pid, signal);
  } catch {
    // The whole group has already ended.
  }
}
