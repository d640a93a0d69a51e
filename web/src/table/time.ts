import type { Countdown } from "../gen/kozel/v1/table_pb";

/** The whole seconds left after `elapsedMs`: of the turn's own time, and then of the reserve. */
export function timeLeft({ ms, reserveMs }: Countdown, elapsedMs: number) {
  const elapsed = Math.max(0, elapsedMs);
  const seconds = (left: number) => Math.max(0, Math.ceil(left / 1000));
  return { turn: seconds(ms - elapsed), reserve: seconds(reserveMs - Math.max(0, elapsed - ms)) };
}
