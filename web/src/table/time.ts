import type { Countdown } from "../gen/kozel/v1/table_pb";

/** The whole seconds left after `elapsedMs`: of the turn's own time, and then of the reserve. */
export function timeLeft({ ms, reserveMs }: Countdown, elapsedMs: number) {
  const elapsed = Math.max(0, elapsedMs);
  const seconds = (left: number) => Math.max(0, Math.ceil(left / 1000));
  return { turn: seconds(ms - elapsed), reserve: seconds(reserveMs - Math.max(0, elapsed - ms)) };
}

export function formatClock(seconds: number): string {
  const padded = (count: number) => `${count % 60}`.padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}
