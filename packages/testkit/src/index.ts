export { type ClusterOptions, startCluster, type TestCluster } from "./cluster.js";
export { findServer, type ServerProgram } from "./find-server.js";
export { type Link, type LinkTarget, startLink } from "./link.js";
export type { TestNode } from "./node.js";
export { type NodeOptions, startNodes, type TestNodes } from "./nodes.js";
export type { FailoverOptions } from "./replication.js";
export { type SentinelGroup, type SentinelOptions, startSentinel } from "./sentinel.js";
export type { SlotMove } from "./slot-move.js";
