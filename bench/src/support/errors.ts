export function messageOf(error: unknown): string {
  // A refused connection to a host with several addresses has its causes and no message.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

export const nameOf = (error: unknown) => (error instanceof Error ? error.name : "Error");
