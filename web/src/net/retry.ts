/** The wait before another try. It is random, so that the players of a dead server do not return at once. */
export function backoffMs(failures: number): number {
  return Math.min(5000, 400 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
