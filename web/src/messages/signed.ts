/** Writes a number with its sign: "+3", "0", "−3". */
export function signed(count: number): string {
  return count > 0 ? `+${count}` : `${count}`.replace("-", "−");
}
