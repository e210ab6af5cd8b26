import { createClient } from "@redis/client";
import { messageOf } from "./errors.js";
import { within } from "./interrupt.js";
import { sum } from "./lists.js";

const PATIENCE_MS = 15_000;

export type Probe = Awaited<ReturnType<typeof startProbe>>;

/** The benchmark's own connection to a server, for its statistics and for cleaning up. */
export async function startProbe(url: string) {
  const { host } = new URL(url);
  const client = createClient({ url, socket: { reconnectStrategy: false } }).on("error", () => {});
  const stop = () => void (client.isOpen && client.destroy());
  const answer = async <T>(reply: Promise<T>) => {
    const value = await within(PATIENCE_MS, reply);
    if (value === undefined) throw new Error(`no answer in ${PATIENCE_MS / 1000} s`);
    return value;
  };

  try {
    await answer(client.connect().then(() => client.ping()));
  } catch (error) {
    stop();
    throw new Error(`cannot use the server at ${host}: ${messageOf(error)}`);
  }

  async function* keys(prefix: string) {
    let cursor = "0";
    do {
      const page = await answer(client.scan(cursor, { MATCH: `${prefix}*`, COUNT: 1000 }));
      if (page.keys.length > 0) yield page.keys;
      cursor = page.cursor;
    } while (cursor !== "0");
  }

  /** Empty where the server will not show it. */
  const infoText = async (section: string) =>
    String(await answer(client.info(section)).catch(() => ""));

  return {
    client,
    keys,
    stop,
    /** NaN for a field that the server lacks or will not show. */
    async info(section: string, ...fields: string[]): Promise<number[]> {
      const text = await infoText(section);
      return fields.map((field) => Number(new RegExp(`^${field}:(\\S+)`, "m").exec(text)?.[1]));
    },
    runId: async () => /^run_id:(\S+)/m.exec(await infoText("server"))?.[1],
    async version(): Promise<string> {
      const text = await infoText("server");
      const [, server, version] =
        [...text.matchAll(/^(redis|valkey)_version:(\S+)/gm)].at(-1) ?? [];
      return server ? `${server} ${version}` : "unknown";
    },
    async deleteKeys(prefix: string): Promise<void> {
      try {
        for await (const page of keys(prefix)) await answer(client.unlink(page));
      } catch (error) {
        console.error(`warning: keys under ${prefix} may be left on ${host}: ${messageOf(error)}`);
      }
    },
  };
}

/** CPU time that these servers have used between them, in µs. */
export async function cpuUsed(probes: readonly Probe[]): Promise<number> {
  const seconds = probes.map((probe) => probe.info("cpu", "used_cpu_sys", "used_cpu_user"));
  return sum((await Promise.all(seconds)).flat()) * 1e6;
}
