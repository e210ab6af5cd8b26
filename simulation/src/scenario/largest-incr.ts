import type { Redlock } from "@quorate/core";
import {
  Acquirer,
  Call,
  type Claim,
  engineOf,
  grant,
  isReply,
  type Lease,
  LockHandle,
  type Operation,
  takeOver,
} from "@quorate/core/internal";
import type { FencedLock } from "@quorate/fencing";

const countedGrant: Operation = {
  name: "countedGrant",
  needs: [grant, takeOver],
  lua: `
local function countedGrant(operation, ...)
  return operations[operation](...) or {'yes', call('INCR', recordKey .. ':count')}
end`,
};

type CountedClaim = Claim & { token: number };

function counted(plain: Claim): CountedClaim {
  return {
    token: 0,
    kind: plain.kind,
    names: plain.names,
    queueing: plain.queueing?.bind(plain),
    undo: plain.undo.bind(plain),
    extend: plain.extend.bind(plain),
    release: plain.release.bind(plain),
    grant(owner, ttl, place) {
      const { operation, count, json } = plain.grant(owner, ttl, place);
      return new Call(countedGrant, count + 1, `,"${operation.name}"${json}`);
    },
    confirm(_owner, answers) {
      const counts = answers.map((answer) => (isReply(answer, "yes") ? Number(answer[1]) : 0));
      this.token = Math.max(...counts.filter(Boolean));
      return undefined;
    },
  };
}

class CountedHandle extends LockHandle {
  readonly token: number;

  constructor(lease: Lease) {
    super(lease);
    this.token = (lease.claim as CountedClaim).token;
  }
}

/** The wrong way to fence: each granting node counts, and the largest count is the token. */
export class LargestIncr extends Acquirer<FencedLock> {
  constructor(redlock: Redlock) {
    super(engineOf(redlock), { claim: counted, handle: CountedHandle });
  }
}
