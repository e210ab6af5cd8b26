export { type FencedLock, FencedRedlock } from "./redlock.js";
export { FencedStore, StaleTokenError } from "./store.js";
