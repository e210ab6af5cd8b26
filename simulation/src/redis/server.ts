import { commands } from "./commands.js";
import type { Interpreter, Script } from "./interpreter.js";
import { Keyspace } from "./keyspace.js";
import { type Reply, ReplyError } from "./reply.js";

export const NEVER_PROMOTED = "0".repeat(40);

/** The life of one Redis process. */
export class Server {
  /** `master_replid2` */
  formerMaster = NEVER_PROMOTED;
  evictedKeys = 0;
  policy: "noeviction" | "volatile-lru" | "allkeys-lru" = "noeviction";
  startedAt: number;
  readonly scripts = new Map<string, Script>();
  readonly subscribers = new Map<string, Set<(message: string) => void>>();
  #keys: Keyspace;
  #micros = 0;

  /** @param wallNow The clock of its host, in ms. */
  constructor(
    private readonly interpreter: Interpreter,
    readonly runId: string,
    private readonly wallNow: () => number,
    keys = new Keyspace(),
  ) {
    this.#keys = keys;
    this.startedAt = wallNow();
  }

  /** The keys as they are at this moment. */
  get keys(): Keyspace {
    this.#micros = Math.floor(this.wallNow() * 1000);
    this.#keys.now = Math.floor(this.#micros / 1000);
    return this.#keys;
  }

  flush(): void {
    this.#keys = new Keyspace();
  }

  /** Runs EVAL or EVALSHA, which are all that a client sends. */
  evaluate([verb, body = "", keyCount, ...words]: readonly string[]): Reply {
    if (verb !== "EVAL" && verb !== "EVALSHA") throw new Error(`${verb} is not simulated.`);
    const script = verb === "EVAL" ? this.interpreter.script(body) : this.scripts.get(body);
    if (!script) return new ReplyError("NOSCRIPT No matching script. Please use EVAL.");
    this.scripts.set(script.sha, script);
    const { keys } = this;
    const args = words.splice(Number(keyCount));
    return this.interpreter.run(script, words, args, (command) => this.#execute(keys, command));
  }

  #execute(keys: Keyspace, words: string[]): Reply {
    const [verb = "", key = ""] = words;
    const command = commands[verb];
    if (command) return command(keys, key, words.slice(2));
    if (verb === "TIME") return [`${Math.floor(this.#micros / 1e6)}`, `${this.#micros % 1e6}`];
    if (verb === "INFO") return `# ${key}\r\n${this.#info(key)}\r\n`;
    if (verb !== "PUBLISH") throw new Error(`${verb} is not simulated.`);
    const listeners = this.subscribers.get(key);
    for (const listener of listeners ?? []) listener(words[2] as string);
    return listeners?.size ?? 0;
  }

  #info(section: string): string {
    switch (section) {
      case "server": {
        const uptime = Math.floor(this.#micros / 1e6) - Math.floor(this.startedAt / 1000);
        return `run_id:${this.runId}\r\nuptime_in_seconds:${uptime}`;
      }
      case "replication":
        return `master_replid2:${this.formerMaster}`;
      case "stats":
        return `evicted_keys:${this.evictedKeys}`;
      case "memory":
        return `maxmemory:${this.policy === "noeviction" ? 0 : 1e9}\r\nmaxmemory_policy:${this.policy}`;
      default:
        throw new Error(`INFO ${section} is not simulated.`);
    }
  }
}
