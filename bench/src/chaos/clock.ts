/** Ms since `origin`, a reading of the monotonic clock that every process on a machine shares. */
export const since = (origin: bigint) => Number(process.hrtime.bigint() - origin) / 1e6;
