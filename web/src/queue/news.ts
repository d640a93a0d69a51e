import type { Table } from "../gen/kozel/v1/lobby_pb";
import type { QueuePlace } from "../gen/kozel/v1/queue_pb";

export type News = "youMissed" | "pairMissed" | "partnerMissed" | "othersMissed" | "outOfQueue";

interface Sight {
  queue?: QueuePlace;
  tables: Table[];
}

/** The server tells only how things stand. What became of a wait follows from two looks at the inbox. */
export function newsOf(before: Sight, after: Sight): News | undefined {
  if (!before.queue) return undefined;
  const check = before.queue.readyCheck;
  if (after.queue) return check && !after.queue.readyCheck ? "othersMissed" : undefined;
  const satDown = after.tables.some(({ id }) => !before.tables.some((table) => table.id === id));
  if (satDown) return undefined;
  if (!check) return "outOfQueue";
  if (before.queue.pair) return check.youConfirmed ? "partnerMissed" : "pairMissed";
  return check.youConfirmed ? "outOfQueue" : "youMissed";
}
