/** Rounds down, so that 100% is never shown beside a mistake. */
export function percent(accuracy: number | undefined): string {
  return accuracy === undefined ? "—" : `${Math.floor(accuracy)}%`;
}
