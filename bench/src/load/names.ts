const FIRST = 100_000_000;
const DIGITS = String(FIRST).length;

export const LEAST_NAME_BYTES = DIGITS + 1;

/** Names of one length, distinct within a process and between processes. */
export function distinctNames(processIndex: number, bytes: number): () => string {
  const stem = processIndex.toString(36).padEnd(bytes - DIGITS, "x");
  let used = 0;
  return () => stem + (FIRST + (used++ % (9 * FIRST)));
}
