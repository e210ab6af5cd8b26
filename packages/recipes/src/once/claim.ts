import {
  type Advice,
  type Answers,
  type Call,
  callOf,
  grant,
  isReply,
  type Operation,
  values,
} from "@quorate/core/internal";
import { exclusive, type Kind, RecipeClaim } from "../leases.js";

const DONE = "done";

const grantUnlessDone: Operation = {
  name: "grantUnlessDone",
  needs: [grant],
  lua: `
local function grantUnlessDone(name, ...)
  local left = call('PTTL', helperKey('done', name))
  if left > 0 then return {'no', '${DONE}', left} end
  return grant(name, ...)
end`,
};

/** A node that has granted a rival does not count: that vote was cast before the node knew. */
const markDone: Operation = {
  name: "markDone",
  needs: [values],
  lua: `
local function markDone(name, owner, ms)
  call('SET', helperKey('done', name), '1', 'PX', ms)
  if (read(prefix .. name) or owner) ~= owner then return {'no'} end
end`,
};

const copyDone: Operation = {
  name: "copyDone",
  lua: `
local function copyDone(name, ms)
  call('SET', helperKey('done', name), '1', 'NX', 'PX', ms)
end`,
};

const ONCE: Kind = { ...exclusive("once"), grant: grantUnlessDone };

/** A lock that a node refuses for as long as it remembers that the job is done. */
export class OnceClaim extends RecipeClaim {
  /** How much longer the job is remembered. One node's word is enough: only success writes it. */
  doneForMs = 0;
  #owner = "";

  constructor(id: string) {
    super(ONCE, id);
  }

  refused(answers: Answers): Advice | undefined {
    this.#read(answers);
    return this.doneForMs > 0 ? "final" : undefined;
  }

  confirm(owner: string, answers: Answers): undefined {
    this.#owner = owner;
    this.#read(answers);
  }

  markDone(ms: number): Call {
    return callOf(markDone, this.innerName, this.#owner, String(ms));
  }

  copyDone(): Call {
    return callOf(copyDone, this.innerName, String(this.doneForMs));
  }

  #read(answers: Answers): void {
    const replies = answers.filter((answer) => isReply(answer));
    const marks = replies.filter((reply) => reply[1] === DONE).map((reply) => reply[2] as number);
    this.doneForMs = Math.max(0, ...marks);
  }
}
