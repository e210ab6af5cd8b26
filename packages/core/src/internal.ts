// What the add-ons, the CLI and the simulation build on. Users cannot import it.
export { Acquirer } from "./acquirer.js";
export {
  checkFunction,
  checkKeyPart,
  checkMs,
  checkMsOrForever,
  checkName,
  checkNumber,
  checkOptions,
  shown,
} from "./arguments.js";
export { quote } from "./errors.js";
export type { Lease } from "./lease/lease.js";
export { LockHandle } from "./lease/lock.js";
export { RESERVED } from "./limits.js";
export { type Answer, Call, callOf, isReply, type Operation, type Snippet } from "./nodes/call.js";
export type { Advice, Claim, Place, Queueing } from "./nodes/claim.js";
export { type BorrowedClient, borrow } from "./nodes/clients/borrowed.js";
export type { Connection, Endpoint } from "./nodes/connection.js";
export { readEndpoints } from "./nodes/endpoints.js";
export { ACL_COMMANDS, faultOf } from "./nodes/fault.js";
export { fileReply } from "./nodes/lua/batch.js";
export { guard } from "./nodes/lua/guard.js";
export { extend, grant, release, TAKEN, takeOver, values } from "./nodes/lua/lock.js";
export { leave, queue } from "./nodes/lua/queue.js";
export { ownerJson } from "./nodes/owner.js";
export { type Answers, Round } from "./quorum/round.js";
export { Environment, engineOf } from "./redlock.js";
export type { Runtime, Timer } from "./runtime.js";
export { readTerms } from "./terms.js";
