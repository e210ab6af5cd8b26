export { ReadWriteLock } from "./read-write/lock.js";
export { Semaphore, type SemaphoreOptions } from "./semaphore/semaphore.js";
