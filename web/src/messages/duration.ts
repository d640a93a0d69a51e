const SECONDS = { days: 86_400, hours: 3600, minutes: 60 } as const;
const PERMANENT_FROM = 3650 * SECONDS.days;

export interface Duration {
  unit: keyof typeof SECONDS | "seconds";
  count: number;
}

/**
 * Gives a duration in one unit, rounded up so that whoever waits that long is let in. Undefined if it is
 * permanent.
 */
export function durationOf(seconds: number): Duration | undefined {
  if (seconds >= PERMANENT_FROM) return undefined;
  for (const unit of ["days", "hours", "minutes"] as const) {
    const size = SECONDS[unit];
    if (seconds >= 2 * size || seconds === size) return { unit, count: Math.ceil(seconds / size) };
  }
  return { unit: "seconds", count: seconds };
}

export function formatClock(seconds: number): string {
  const padded = (count: number) => `${count % 60}`.padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}
