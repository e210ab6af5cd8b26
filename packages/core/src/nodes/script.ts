import { createHash } from "node:crypto";
import type { Operation, Request, Snippet } from "./call.js";
import { dispatch, prelude } from "./lua/batch.js";

/**
 * The one script that runs a batch. Redis defines all its functions anew on every run, so it
 * holds only the operations that this client has used.
 */
export class Script {
  source = "";
  sha = "";
  readonly #operations = new Set<Operation>();
  #lastBatch: readonly Request[] = [];
  #lastPayload = "[]";

  /** Encodes the calls as one flat JSON array, and makes sure that the script can run them. */
  encode(batch: readonly Request[]): string {
    const last = this.#lastBatch;
    // Healthy nodes all get the same batch.
    if (batch.length === last.length && batch.every((request, at) => request === last[at])) {
      return this.#lastPayload;
    }
    let payload = "";
    let previous: Operation | undefined;
    for (const { call } of batch) {
      if (call.operation !== previous && !this.#operations.has(call.operation)) {
        this.#include(call.operation);
      }
      payload += `${previous ? "," : "["}${call.count},"${call.operation.name}"${call.json}`;
      previous = call.operation;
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
    const snippets = [...ordered];
    const names = snippets.flatMap((snippet) => ("name" in snippet ? [String(snippet.name)] : []));
    this.source = [prelude, ...snippets.map(({ lua }) => lua), dispatch(names)].join("\n");
    this.sha = createHash("sha1").update(this.source).digest("hex");
  }
}
