import {
  type Advice,
  type Answers,
  type Call,
  callOf,
  grant,
  isReply,
  type Operation,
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

const markDone: Operation = {
  name: "markDone",
  lua: `
local function markDone(name, ms)
  call('SET', helperKey('done', name), '1', 'NX', 'PX', ms)
end`,
};

const ONCE: Kind = { ...exclusive("once"), grant: grantUnlessDone };

/** A lock that a node refuses for as long as it remembers that the job is done. */
export class OnceClaim extends RecipeClaim {
  /** How much longer the job is remembered. One node's word is enough: only success writes it. */
  doneForMs = 0;

  constructor(id: string) {
    super(ONCE, id);
  }

  refused(answers: Answers): Advice | undefined {
    this.#read(answers);
    return this.doneForMs > 0 ? "final" : undefined;
  }

  confirm(_owner: string, answers: Answers): undefined {
    this.#read(answers);
  }

  markDone(ms: number): Call {
    return callOf(markDone, this.innerName, String(ms));
  }

  #read(answers: Answers): void {
    const replies = answers.filter((answer) => isReply(answer));
    const marks = replies.filter((reply) => reply[1] === DONE).map((reply) => reply[2] as number);
    this.doneForMs = Math.max(0, ...marks);
  }
}
