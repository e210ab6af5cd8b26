// The command's parent. It holds the deadline in a process of its own, so the command ends in time
// even when `quorate run` is killed, suspended or stuck.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Family } from "./family.js";
import { FORWARDED, type Notice, now, type Order, type Outcome, type Task } from "./protocol.js";

let family: Family | undefined;
let killAt = 0;
let grace = 0;
let alarm: NodeJS.Timeout | undefined;
let ending: Promise<void> | undefined;

const tell = (notice: Notice) => process.send?.(notice, () => {});

function end(): Promise<void> | undefined {
  clearTimeout(alarm);
  ending ??= family?.end(Math.min(now() + grace, killAt));
  return ending;
}

function setDeadline(at: number): void {
  if (ending) return;
  killAt = at;
  clearTimeout(alarm);
  alarm = setTimeout(end, Math.max(1, killAt - grace - now()));
}

async function supervise(task: Task): Promise<Outcome> {
  grace = task.grace;
  if (task.killAt - grace <= now()) return { stopped: true };
  const [program = "", ...args] = task.command;
  const child = spawn(program, args, { env: task.env, stdio: "inherit", detached: true });
  if (child.pid === undefined) throw (await once(child, "error"))[0];
  family = new Family(child.pid);
  tell({ type: "started", pid: child.pid });
  setDeadline(task.killAt);
  const [code, signal] = await once(child, "exit");
  const stopped = ending !== undefined;
  await end();
  family = undefined;
  return { code, signal, stopped };
}

// Under this name, killing every "node" or "quorate" leaves it to kill the command.
process.title = "lease-warden";
// A service manager signals every process. The warden's work ends with the command's.
for (const signal of FORWARDED) process.on(signal, () => {});

process.on("message", async (order: Order) => {
  if (order.type === "postpone") setDeadline(order.killAt);
  else if (order.type === "signal") family?.signal(order.signal);
  else if (order.type === "stop") await end();
  else {
    const outcome = await supervise(order.task).catch(({ code }) => ({ unstarted: code }));
    tell({ type: "ended", outcome });
  }
});
process.on("disconnect", async () => {
  await family?.end(-Infinity);
  // On a normal exit Node resets the terminal, which by now the shell may be using.
  process.kill(process.pid, "SIGKILL");
});
tell({ type: "ready" });
