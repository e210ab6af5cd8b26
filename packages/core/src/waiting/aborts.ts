interface Cancellable {
  cancel(reason: unknown): void;
}

/** One listener per signal, however many calls share it. */
class Watch {
  readonly calls = new Set<Cancellable>();

  constructor(private readonly signal: AbortSignal) {}

  handleEvent(): void {
    for (const call of this.calls) call.cancel(this.signal.reason);
  }
}

const watches = new WeakMap<AbortSignal, Watch>();

export function watchSignal(signal: AbortSignal, call: Cancellable): void {
  let watch = watches.get(signal);
  if (!watch) {
    watch = new Watch(signal);
    watches.set(signal, watch);
    signal.addEventListener("abort", watch);
  }
  watch.calls.add(call);
}

export function unwatchSignal(signal: AbortSignal, call: Cancellable): void {
  const watch = watches.get(signal);
  if (!watch?.calls.delete(call) || watch.calls.size > 0) return;
  watches.delete(signal);
  signal.removeEventListener("abort", watch);
}
