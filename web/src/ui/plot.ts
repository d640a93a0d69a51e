const STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MAX_BANDS = 4;

/** Points in a square of 100, with y running down. */
export interface Plot {
  points: { x: number; y: number }[];
  /** Round numbers to rule lines at, the highest first, evenly spaced from the top to the bottom. */
  levels: number[];
}

/** Scales ratings or accuracies to a chart. Each match is one step across, whatever its date. */
export function plot(ratings: readonly number[]): Plot {
  if (ratings.length === 0) return { points: [], levels: [] };
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const bandsAt = (step: number) => Math.ceil(most / step) - Math.floor(least / step);
  const step = STEPS.find((size) => bandsAt(size) <= MAX_BANDS) ?? 5000;
  const bands = Math.max(1, bandsAt(step));
  const top = Math.ceil(most / step) * step;
  return {
    points: ratings.map((rating, index) => ({
      x: ratings.length === 1 ? 50 : (100 * index) / (ratings.length - 1),
      y: (100 * (top - rating)) / (bands * step),
    })),
    levels: Array.from({ length: bands + 1 }, (_, band) => top - band * step),
  };
}
