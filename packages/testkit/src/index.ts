export { findServer, type ServerProgram } from "./find-server.js";
export { type Link, type LinkTarget, startLink } from "./link.js";
export type { TestNode } from "./node.js";
export { type NodeOptions, startNodes, type TestNodes } from "./nodes.js";
