import { plural, whole } from "../report/format.js";
import type { Result } from "./measure.js";
import type { Plan } from "./plan.js";

type Row = Pick<Result, "contender" | "workload" | "nodes" | "callers">;

export type Labels = ReturnType<typeof labelsFor>;

/** Ways to say which row a result is. */
export function labelsFor({ rate, workloads }: Plan) {
  const parts = {
    contender: (row: Row) => row.contender,
    workload: (row: Row) => row.workload,
    nodes: (row: Row) => plural(row.nodes, "node"),
    load: (row: Row) => (rate ? `${whole(rate)} a second` : plural(row.callers, "caller")),
  };
  return {
    ...parts,
    of: (row: Row, ...wanted: (keyof typeof parts)[]) =>
      wanted.map((part) => parts[part](row)).join(", "),
    columns: {
      contender: parts.contender,
      workload: (row: Row) => (workloads.length > 1 ? row.workload : ""),
      nodes: (row: Row) => whole(row.nodes),
      callers: (row: Row) => (rate ? "" : whole(row.callers)),
    },
  };
}
