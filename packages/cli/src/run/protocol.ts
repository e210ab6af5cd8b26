// What `quorate run` and its warden say to each other.

/** Milliseconds on the monotonic clock, which all processes of a host share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export const FORWARDED = [
  "SIGHUP",
  "SIGINT",
  "SIGQUIT",
  "SIGTERM",
  "SIGUSR1",
  "SIGUSR2",
  "SIGALRM",
  "SIGWINCH",
] as const;

export interface Task {
  readonly command: string[];
  readonly env: NodeJS.ProcessEnv;
  /** When nothing of the command may run any longer. SIGTERM comes `grace` ms earlier. */
  readonly killAt: number;
  readonly grace: number;
}

export type Order =
  | { type: "start"; task: Task }
  | { type: "postpone"; killAt: number }
  | { type: "signal"; signal: NodeJS.Signals }
  | { type: "stop" };

export interface Outcome {
  readonly code?: number;
  readonly signal?: NodeJS.Signals | null;
  /** The system's error code, if the command could not be started. */
  readonly unstarted?: string;
  /** It was stopped, or never started, because the lock was being lost. */
  readonly stopped?: boolean;
}

export type Notice =
  { type: "ready" } | { type: "started"; pid: number } | { type: "ended"; outcome: Outcome };
