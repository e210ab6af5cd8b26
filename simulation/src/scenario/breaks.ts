import type { Redlock, RedlockOptions } from "@quorate/core";
import { type Acquirer, engineOf } from "@quorate/core/internal";
import type { FencedLock } from "@quorate/fencing";
import { LargestIncr } from "./largest-incr.js";

interface Sabotage {
  readonly options?: RedlockOptions;
  tamper?(redlock: Redlock): void;
  fenced?(redlock: Redlock): Acquirer<FencedLock>;
}

export type Break = "guard" | "quorum" | "drift" | "fencing";

/** Ways to make the client unsafe, which show that the checks can fail. */
export const breaks: Record<Break, Sabotage> = {
  guard: { options: { restartGuard: "off", allowEviction: true } },
  quorum: {
    tamper(redlock) {
      const { quorum } = engineOf(redlock);
      Object.assign(quorum, { majority: Math.max(1, quorum.majority - 1) });
    },
  },
  drift: { tamper: (redlock) => Object.assign(engineOf(redlock).settings, { drift: () => 0 }) },
  fencing: { fenced: (redlock) => new LargestIncr(redlock) },
};
