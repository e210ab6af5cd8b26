export type { Locker, LockName, TryResult } from "./acquirer.js";
export {
  ConfigurationError,
  LockBusyError,
  LockLostError,
  type NodeHealth,
  QuorumUnavailableError,
  RedlockClosedError,
  RedlockError,
} from "./errors.js";
export type { RedlockEvents } from "./events.js";
export type { Lock } from "./lease/lock.js";
export type { RedisClientLike, RedisNode } from "./nodes/endpoints.js";
export type { ListedLock, LockInfo } from "./quorum/inspection.js";
export { Redlock } from "./redlock.js";
export type { RedlockOptions } from "./settings.js";
export type { LockOptions } from "./terms.js";
