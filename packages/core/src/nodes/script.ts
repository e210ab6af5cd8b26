import { createHash } from "node:crypto";
import type { Operation, Request, Snippet } from "./call.js";
import { batchScript } from "./lua/batch.js";

/** The one script that runs a batch. It holds only the operations that this client has used. */
export class Script {
  source = "";
  sha = "";
  readonly #operations = new Set<Operation>();
  #lastBatch: readonly Request[] = [];
  #lastPayload = "[]";

  constructor(private readonly clustered = false) {}

  /** Encodes the calls as one flat JSON array, and makes sure that the script can run them. */
  encode(batch: readonly Request[]): string {
    const last = this.#lastBatch;
    // Healthy nodes all get the same batch.
    if (batch.length === last.length && batch.every((request, at) => request === last[at])) {
      return this.#lastPayload;
    }
    let payload = "";
    for (let at = 0; at < batch.length; ) {
      const { operation, count } = (batch[at] as Request).call;
      if (!this.#operations.has(operation)) this.#include(operation);
      const first = at;
      let run = "";
      for (; at < batch.length; at++) {
        const { call } = batch[at] as Request;
        if (call.operation !== operation || call.count !== count) break;
        run += call.json;
      }
      payload += `${first === 0 ? "[" : ","}"${operation.name}",${count},${at - first}${run}`;
    }
    this.#lastBatch = batch;
    this.#lastPayload = `${payload}]`;
    return this.#lastPayload;
  }

  #include(operation: Operation): void {
    this.#operations.add(operation);
    const ordered = new Set<Snippet>();
    const visit = (snippet: Snippet) => {
      snippet.needs?.forEach(visit);
      ordered.add(snippet);
    };
    // Sorted, so that clients that use the same operations share one cached script.
    [...this.#operations].sort((a, b) => (a.name < b.name ? -1 : 1)).forEach(visit);
    this.source = batchScript([...ordered], this.clustered);
    this.sha = createHash("sha1").update(this.source).digest("hex");
  }
}
