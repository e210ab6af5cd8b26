import { SingleBar } from "cli-progress";
import type { Scope } from "../support/interrupt.js";

/** A bar on stderr, for as long as the scope lasts. */
export function showProgress(scope: Scope, steps: number) {
  const bar = new SingleBar({
    format: "{bar} {percentage}% {step}",
    barsize: 24,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(steps, 0, { step: "starting" });
  scope.use(bar);
  let begun = 0;
  return {
    /** Says what is next; whatever was begun before counts as done. */
    begin: (step: string) => bar.update(begun++, { step }),
    skip(steps: number) {
      begun += steps;
    },
  };
}
