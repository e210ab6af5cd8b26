import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOST } from "./ports.js";
import { findProgram } from "./programs.js";
import { Workspace } from "./workspace.js";

export interface Certificate {
  readonly cert: string;
  readonly key: string;
}

let shared: Certificate | undefined;

/** One self-signed certificate for loopback, so that a single `ca` fits every node. */
export async function loopbackCertificate(): Promise<Certificate> {
  if (shared) return shared;
  const made = await makeCertificate();
  shared ??= made;
  return shared;
}

async function makeCertificate(): Promise<Certificate> {
  const openssl = findProgram("openssl");
  if (!openssl) throw new Error("tls: true needs the openssl program. Install it on PATH.");
  const workspace = await Workspace.create(tmpdir());
  try {
    await workspace.run([
      openssl,
      ...["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "30"],
      ...["-subj", "/CN=quorate-testkit", "-addext", `subjectAltName=IP:${HOST},DNS:localhost`],
      ...["-keyout", "key.pem", "-out", "cert.pem"],
    ]);
    const read = (name: string) => readFileSync(join(workspace.dir, name), "utf8");
    return { cert: read("cert.pem"), key: read("key.pem") };
  } finally {
    await workspace.remove();
  }
}
