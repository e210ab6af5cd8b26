import assert from "node:assert/strict";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { metrics, SpanStatusCode, trace } from "@opentelemetry/api";
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { Redlock } from "quorate";
import { startNodes } from "quorate/testkit";

// An application would export to its collector.
const spanExporter = new InMemorySpanExporter();
const metricExporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
const tracers = new BasicTracerProvider({
  spanProcessors: [new SimpleSpanProcessor(spanExporter)],
});
const meters = new MeterProvider({
  readers: [new PeriodicExportingMetricReader({ exporter: metricExporter })],
});
trace.setGlobalTracerProvider(tracers);
metrics.setGlobalMeterProvider(meters);

const tracer = trace.getTracer("quorate");
const meter = metrics.getMeter("quorate");
const waits = meter.createHistogram("lock.wait", { unit: "ms" });
const holds = meter.createHistogram("lock.hold", { unit: "ms" });
const renewals = meter.createCounter("lock.renewals");
const losses = meter.createCounter("lock.losses");
const voters = meter.createGauge("lock.node.voting");

function recordSpan(name, durationMs, failed, attributes) {
  const end = Date.now();
  const span = tracer.startSpan(name, { root: true, startTime: end - durationMs, attributes });
  if (failed) span.setStatus({ code: SpanStatusCode.ERROR });
  span.end(end);
}

subscribe("quorate:acquire", ({ names, outcome, waitMs, attempts }) => {
  waits.record(waitMs, { outcome });
  const failed = outcome === "unavailable" || outcome === "misconfigured";
  recordSpan("lock.acquire", waitMs, failed, { names, outcome, attempts });
});
subscribe("quorate:release", ({ names, held, heldMs }) => {
  holds.record(heldMs, { held });
  recordSpan("lock.hold", heldMs, !held, { names });
});
subscribe("quorate:renew", ({ renewed }) => renewals.add(1, { renewed }));
subscribe("quorate:loss", () => losses.add(1));
subscribe("quorate:node", ({ node, voting }) => voters.record(voting ? 1 : 0, { node }));

// One lock that is extended and keeps a rival out, one that is lost, and then an outage.
const nodes = await startNodes(3);
const redlock = new Redlock(nodes.urls);
await redlock.withLock("order:42", async (lock) => {
  await lock.extend();
  assert.equal(await redlock.tryAcquire("order:42"), null);
});
const overrun = redlock.withLock(
  "report",
  ({ signal }) => signal.aborted || once(signal, "abort"),
  {
    ttl: 1000,
    renew: false,
  },
);
await assert.rejects(overrun, { code: "LOCK_LOST" });
await Promise.all([nodes[1].kill(), nodes[2].kill()]);
await assert.rejects(redlock.tryAcquire("order:43"), { code: "QUORUM_UNAVAILABLE" });
await redlock.health();
await redlock.close();
await Promise.all([tracers.forceFlush(), meters.shutdown()]);

const { UNSET, ERROR } = SpanStatusCode;
const spans = spanExporter.getFinishedSpans();
assert.deepEqual(
  spans.map(({ name, attributes, status }) => [name, ...attributes.names, status.code]),
  [
    ["lock.acquire", "order:42", UNSET],
    ["lock.acquire", "order:42", UNSET],
    ["lock.hold", "order:42", UNSET],
    ["lock.acquire", "report", UNSET],
    ["lock.hold", "report", ERROR],
    ["lock.acquire", "order:43", ERROR],
  ],
);
const [seconds, nanoseconds] = spans[4].duration;
assert.ok(seconds + nanoseconds / 1e9 > 0.9, "the lost lock's span covers its lease");

/** A metric's values, or a histogram's counts, by one attribute. */
function exported(name, attribute) {
  const all = metricExporter.getMetrics().at(-1).scopeMetrics[0].metrics;
  const { dataPoints } = all.find(({ descriptor }) => descriptor.name === name);
  return Object.fromEntries(
    dataPoints.map(({ attributes, value }) => [
      attributes[attribute] ?? "all",
      value.count ?? value,
    ]),
  );
}
assert.deepEqual(exported("lock.wait", "outcome"), { acquired: 2, busy: 1, unavailable: 1 });
assert.deepEqual(exported("lock.hold", "held"), { true: 1, false: 1 });
assert.ok(exported("lock.renewals", "renewed").true >= 1);
assert.deepEqual(exported("lock.losses"), { all: 1 });
const voting = exported("lock.node.voting", "node");
assert.deepEqual(
  nodes.map(({ host, port }) => voting[`${host}:${port}`]),
  [1, 0, 0],
);

await nodes.stop();
