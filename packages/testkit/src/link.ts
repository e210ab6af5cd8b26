import { once } from "node:events";
import { type AddressInfo, connect, createServer, isIPv4, type Socket } from "node:net";
import { inspect } from "node:util";
import { checkOptions } from "./check.js";
import { Lane, type LaneRules } from "./lane.js";
import { HOST } from "./ports.js";

const MAX_DELAY_MS = 86_400_000;

/** A URL, or anything that has one: a node or another link. */
export type LinkTarget = string | { readonly url: string };

/** A TCP proxy to one server, whose faults reach only the clients that use its `url`. */
export interface Link extends AsyncDisposable {
  /** The target's URL, with the proxy's address in place of the server's. */
  readonly url: string;
  readonly port: number;
  /** Delays each direction by so many milliseconds. One that is left out keeps its delay. */
  delay(delays: { requests?: number; replies?: number }): void;
  /** Lets requests through, and keeps their replies until `heal`. */
  holdReplies(): void;
  /** Drops every connection with whatever is under way, and resets new ones. */
  cut(): void;
  /** Keeps connections open, and lets nothing through until `heal`. */
  blackhole(): void;
  /** Undoes every fault, and delivers what was held. */
  heal(): void;
  /** Drops every connection, and leads new ones to another server. */
  retarget(target: LinkTarget): void;
  stop(): Promise<void>;
}

function parseTarget(target: LinkTarget): { url: URL; host: string; port: number } {
  const text = typeof target === "string" ? target : target?.url;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname) {
    throw new TypeError("A link needs a node, or a URL such as redis://127.0.0.1:6379.");
  }
  const host = url.hostname.toLowerCase().replace(/^\[(.*)\]$/, "$1");
  if (host !== "localhost" && host !== "::1" && !(isIPv4(host) && host.startsWith("127."))) {
    throw new RangeError(
      `A link leads only to loopback (127.0.0.1, ::1 or localhost), not to ${inspect(host)}.`,
    );
  }
  return { url, host, port: Number(url.port || 6379) };
}

/** Starts a proxy in front of a server on loopback. It does not keep the process alive. */
export async function startLink(target: LinkTarget): Promise<Link> {
  let upstream = parseTarget(target);
  let isCut = false;
  const requests: LaneRules = { delay: 0, held: false };
  const replies: LaneRules = { delay: 0, held: false };
  const lanes = new Set<Lane>();
  const socketOptions = { noDelay: true, allowHalfOpen: true };

  function addLane(from: Socket, to: Socket, rules: LaneRules): void {
    const lane = new Lane(from.unref(), to, rules, () => lanes.delete(lane));
    lanes.add(lane);
  }

  function dropConnections(): void {
    for (const lane of lanes) lane.destroy();
    lanes.clear();
  }

  function deliver(): void {
    for (const lane of lanes) lane.deliver();
  }

  // A cut link goes on listening, or another program could take its port.
  const proxy = createServer(socketOptions, (client) => {
    if (isCut) return void client.on("error", () => {}).resetAndDestroy();
    const server = connect({ host: upstream.host, port: upstream.port, ...socketOptions });
    addLane(client, server, requests);
    addLane(server, client, replies);
  }).unref();
  await once(proxy.listen({ host: HOST, port: 0, exclusive: true }), "listening");

  const { port } = proxy.address() as AddressInfo;
  const url = new URL(upstream.url);
  url.host = `${HOST}:${port}`;

  async function stop(): Promise<void> {
    proxy.close();
    dropConnections();
  }

  return {
    url: url.href,
    port,
    delay(delays) {
      checkOptions("delay", delays, ["requests", "replies"]);
      for (const [name, ms] of Object.entries(delays)) {
        if (ms !== undefined && !(typeof ms === "number" && ms >= 0 && ms <= MAX_DELAY_MS)) {
          throw new RangeError(
            `${name} must be a number of milliseconds from 0 to ${MAX_DELAY_MS}, not ${inspect(ms)}.`,
          );
        }
      }
      requests.delay = delays.requests ?? requests.delay;
      replies.delay = delays.replies ?? replies.delay;
      deliver();
    },
    holdReplies() {
      replies.held = true;
    },
    cut() {
      isCut = true;
      dropConnections();
    },
    blackhole() {
      requests.held = true;
      replies.held = true;
    },
    heal() {
      isCut = false;
      for (const rules of [requests, replies]) Object.assign(rules, { delay: 0, held: false });
      deliver();
    },
    retarget(other) {
      upstream = parseTarget(other);
      dropConnections();
    },
    stop,
    [Symbol.asyncDispose]: stop,
  };
}
