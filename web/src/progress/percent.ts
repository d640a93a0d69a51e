import type { Accuracy } from "../gen/kozel/v1/progress_pb";

/** Rounds down, so that 100% is never shown beside a mistake. */
export function percent(accuracy: number | undefined): string {
  return accuracy === undefined ? "—" : `${Math.floor(accuracy)}%`;
}

/** Less than 100% beside "no mistakes" needs explaining. */
export function isLoweredOnlyBySlips(accuracy: Pick<Accuracy, "percent" | "mistakes">): boolean {
  return accuracy.mistakes === 0 && (accuracy.percent ?? 100) < 100;
}
