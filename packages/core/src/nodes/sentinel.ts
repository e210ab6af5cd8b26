import { setTimeout as sleep } from "node:timers/promises";
import type { Address, Connection, Endpoint, ServerGroup } from "./connection.js";

/** The sentinels' word is trusted this long, counted from when they were asked. */
const TRUST_MS = 20;
/** Once one sentinel has answered, the others get this long before they are left out. */
const STRAGGLER_MS = 200;

/**
 * A connection to the master that the sentinels name. A replaced master goes on taking writes for
 * seconds, so its replies count only while every sentinel that answers still names it.
 */
class SentinelConnection implements Connection {
  readonly opened: Promise<unknown>;
  readonly #sentinels = new Set<Connection>();
  #master: Connection | undefined;
  #address: string | undefined;
  #checked: Promise<unknown> = Promise.resolve();
  #checkedAt = -Infinity;
  #closed = false;

  constructor(
    private readonly masterName: string,
    group: ServerGroup,
    private readonly onDrop: (error: unknown) => void,
  ) {
    for (const seed of group.seeds) this.#sentinels.add(seed.connect(() => {}));
    this.opened = this.#askSentinels().then((address) => {
      if (this.#closed) throw new Error("the connection closed");
      this.#master = group.dial(address).connect(onDrop);
      return this.#master.opened;
    });
  }

  async send(command: string[]): Promise<unknown> {
    if (performance.now() - this.#checkedAt >= TRUST_MS) {
      this.#checkedAt = performance.now();
      this.#checked = Promise.all([this.#checked, this.#askSentinels()]).then(() => {});
      this.#checked.catch(this.onDrop);
    }
    // Settled, not raced, so that errors keep their place among the replies.
    const [check, reply] = await Promise.allSettled([this.#checked, this.#master?.send(command)]);
    if (check.status === "rejected") throw check.reason;
    if (reply.status === "rejected") throw reply.reason;
    return reply.value;
  }

  async subscribe(channel: string, onMessage: (message: string) => void): Promise<unknown> {
    this.#closeSentinels(this.#sentinels);
    return this.#master?.subscribe(channel, onMessage);
  }

  close(): void {
    this.#closed = true;
    this.#closeSentinels(this.#sentinels);
    this.#master?.close();
  }

  async #askSentinels(): Promise<Address> {
    const silent = new Set(this.#sentinels);
    const addresses: Address[] = [];
    const answers = [...silent].map(async (sentinel) => {
      await sentinel.opened;
      const reply = await sentinel.send(["SENTINEL", "GET-MASTER-ADDR-BY-NAME", this.masterName]);
      if (!Array.isArray(reply))
        throw new Error(`the sentinels know no master "${this.masterName}"`);
      silent.delete(sentinel);
      addresses.push({ host: reply[0], port: Number(reply[1]) });
    });
    await Promise.any(answers);
    await Promise.race([Promise.allSettled(answers), sleep(STRAGGLER_MS, 0, { ref: false })]);
    this.#closeSentinels(silent);
    for (const { host, port } of addresses) {
      this.#address ??= `${host}:${port}`;
      if (this.#address !== `${host}:${port}`) throw new Error("its sentinels are changing master");
    }
    return addresses[0] as Address;
  }

  #closeSentinels(sentinels: Iterable<Connection>): void {
    for (const sentinel of sentinels) {
      this.#sentinels.delete(sentinel);
      sentinel.close();
    }
  }
}

export function sentinelEndpoint(
  masterName: string,
  keyPrefix: string,
  group: ServerGroup,
): Endpoint {
  return {
    name: `${masterName}@${group.seeds[0]?.name}`,
    keyPrefix,
    connect: (onDrop) => new SentinelConnection(masterName, group, onDrop),
  };
}
