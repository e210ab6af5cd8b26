import { RESERVED } from "../limits.js";
import type { Runtime } from "../runtime.js";
import type { Settings } from "../settings.js";
import { type Answer, type Call, callOf, type Request, unheeded } from "./call.js";
import type { Endpoint } from "./connection.js";
import { Fault, faultOf } from "./fault.js";
import { introduce } from "./lua/guard.js";
import { Pipeline, type PipelineHost } from "./pipeline.js";
import { heededDoubts, type NodeRecord, readRecord } from "./record.js";
import type { Script } from "./script.js";
import { Subscription } from "./subscription.js";

/** A socket whose far end vanished may never close, so one that stays silent is replaced. */
const REPLACE_AFTER_MS = 10_000;
const MAX_RECONNECT_DELAY_MS = 400;
const CLOCK_JITTER_MS = 50;
const CLOSED = new Fault("down", "this Redlock is closed.");

/** What the nodes of one Redlock share. */
export interface NodeContext {
  readonly settings: Settings;
  readonly runtime: Runtime;
  readonly script: Script;
  readonly clientId: string;
  /** The node connected, failed or recovered. */
  changed(node: Node): void;
  reported(node: Node, record: NodeRecord): void;
  /** A message for the waiter with that ticket, or for all when some may have been missed. */
  woken(ticket: string | undefined): void;
}

/** One Redis master. It reconnects only when it is needed, so an idle one runs no timer. */
export class Node implements PipelineHost {
  readonly name: string;
  readonly subscription: Subscription;
  /** Why it is not answering, if it is not. */
  fault: Fault | undefined;
  /** Tells servers apart. Empty until it is known. */
  runId = "";
  record: NodeRecord | undefined;
  /** The longest lease that its records have shown. */
  longestTtl = 0;
  /** Its clock, less ours. */
  clockOffset: number | undefined;

  readonly #endpoint: Endpoint;
  readonly #context: NodeContext;
  readonly #prefix: string;
  readonly #recordKey: string;
  readonly #heeded: string;
  #pipeline: Pipeline | undefined;
  #connected = false;
  #comparedAt = "0";
  #failures = 0;
  #retryAt = 0;
  #onIdle: (() => void) | undefined;

  constructor(
    readonly index: number,
    endpoint: Endpoint,
    context: NodeContext,
  ) {
    this.name = endpoint.name;
    this.#endpoint = endpoint;
    this.#context = context;
    this.#prefix = endpoint.keyPrefix + context.settings.prefix;
    this.#recordKey = `${this.#prefix}${RESERVED}node`;
    this.#heeded = heededDoubts(context.settings);
    const channel = `${this.#prefix}${RESERVED}wake:${context.clientId}`;
    this.subscription = new Subscription(endpoint, channel, context.runtime, context.woken);
  }

  get up(): boolean {
    return this.#connected && !this.fault;
  }

  /** Whether it is asked to report on its record. */
  get guarded(): boolean {
    return this.#heeded !== "";
  }

  get connecting(): boolean {
    return this.#pipeline !== undefined && !this.#connected && this.fault?.kind !== "silent";
  }

  /**
   * Takes the request, or says at once why not.
   * @param follows This node was sent the grant that the request cleans up.
   */
  submit(request: Request, follows = false): Fault | undefined {
    if (this.fault && this.#context.runtime.now() >= this.#retryAt) this.connect();
    if (this.#pipeline && this.fault?.kind !== "silent") {
      this.#pipeline.push(request, true);
      return undefined;
    }
    if (follows && this.#connected) this.#pipeline?.push(unheeded(request.call), false);
    return this.fault;
  }

  ask(call: Call): Promise<Answer> {
    return new Promise((resolve) => {
      const fault = this.submit({ call, answer: (_, answer) => resolve(answer) });
      if (fault) resolve(fault);
    });
  }

  /** Starts to connect, unless a connection that may still answer exists. */
  connect(): void {
    const { runtime, script, settings } = this.#context;
    if (this.fault === CLOSED) return;
    if (this.#pipeline) {
      if (this.fault?.kind !== "silent" || runtime.now() < this.#retryAt) return;
      this.#disconnect(this.fault);
    }
    this.#retryAt = runtime.now() + REPLACE_AFTER_MS;
    const dropped = (error: unknown) => {
      if (this.#pipeline !== pipeline) return;
      this.#fail(faultOf(error, this.#connected ? "dropped" : "down", this.#prefix));
    };
    const connection = this.#endpoint.connect(dropped);
    const timeoutMs = settings.nodeTimeout;
    const pipeline: Pipeline = new Pipeline(this, connection, { script, runtime, timeoutMs });
    this.#pipeline = pipeline;
    const answer = (_: number, answer: Answer) => this.#introduced(answer);
    connection.opened.then(() => {
      if (this.#pipeline === pipeline) pipeline.introduce({ call: callOf(introduce), answer });
    }, dropped);
  }

  /** Disconnects once what was sent has been answered or has timed out. */
  async close(): Promise<void> {
    while (this.#pipeline?.idle === false && this.fault?.kind !== "silent") {
      await new Promise<void>((resolve) => {
        this.#onIdle = resolve;
      });
    }
    // One turn for us to hand the last clean-ups to the client, and one for it to write them.
    for (let turn = 0; turn < 2; turn++) await new Promise<void>(this.#context.runtime.defer);
    this.#disconnect(CLOSED);
  }

  command(verb: string, script: string, payload: string): string[] {
    return [
      verb,
      script,
      "1",
      this.#recordKey,
      this.#prefix,
      payload,
      this.#heeded,
      this.#comparedAt,
      this.record?.evictions ?? "",
      this.#context.clientId,
    ];
  }

  reported(report: unknown): void {
    const record = readRecord(report, this.#heeded);
    this.record = record;
    this.#comparedAt = String(Math.floor(record.time));
    this.#learn(record.ttl, record.time);
    this.#context.reported(this, record);
  }

  faultOf(error: unknown): Fault {
    return faultOf(error, "failing", this.#prefix);
  }

  timedOut(): void {
    const { runtime, settings } = this.#context;
    const fault = new Fault(
      "silent",
      `no answer within ${settings.nodeTimeout} ms. Check that server and the way to it, or ` +
        'raise "nodeTimeout".',
    );
    this.#retryAt = runtime.now() + REPLACE_AFTER_MS;
    this.#become(fault);
    this.#pipeline?.abandon(fault);
  }

  drained(): void {
    if (this.fault && this.#connected) this.#become(undefined);
    this.#onIdle?.();
  }

  #introduced(answer: Answer): void {
    if (answer instanceof Fault) {
      this.#fail(answer);
      return;
    }
    this.runId = answer[1] as string;
    this.#learn(answer[2] as number, Number(answer[3]) / 1000);
    this.#connected = true;
    this.#failures = 0;
    this.#pipeline?.start();
    this.#become(undefined);
  }

  #learn(ttl: number, time: number): void {
    this.longestTtl = Math.max(this.longestTtl, ttl);
    const offset = time - this.#context.runtime.now();
    const known = this.clockOffset ?? -Infinity;
    // A delayed reply understates the offset, so small falls are noise.
    if (offset > known || offset < known - CLOCK_JITTER_MS) this.clockOffset = offset;
  }

  #fail(fault: Fault): void {
    const delay = this.#connected ? 0 : 25 * 2 ** this.#failures++;
    this.#retryAt = this.#context.runtime.now() + Math.min(delay, MAX_RECONNECT_DELAY_MS);
    this.#disconnect(fault);
  }

  #disconnect(fault: Fault): void {
    const pipeline = this.#pipeline;
    this.#pipeline = this.record = undefined;
    this.#connected = false;
    this.#comparedAt = "0";
    this.runId = "";
    this.subscription.close();
    this.#become(fault);
    pipeline?.close(fault);
  }

  #become(fault: Fault | undefined): void {
    this.fault = fault;
    this.#context.changed(this);
    this.#onIdle?.();
  }
}
