import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full path of the first program that exists. A name without a slash is sought on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => (name.includes("/") ? resolve(name) : folders.map((f) => resolve(f, name))))
    .find(isProgram);
}
