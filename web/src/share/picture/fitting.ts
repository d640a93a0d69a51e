// Fits names of any length into a box. It is pure: the caller says how wide a text is.

export const LINE_HEIGHT = 1.16;
const SMALLEST = 20;

/** A text's width at a font size of 1. */
export type Measure = (text: string) => number;

export interface Room {
  width: number;
  height: number;
  /** The font size for a short text. */
  largest: number;
}

export interface Fitted {
  size: number;
  lines: string[];
}

/**
 * Returns the largest size at which the paragraphs fit. They shrink by up to a third before they wrap, and
 * are broken within a word, or cut short, only at the smallest size.
 */
export function fit(paragraphs: string[], { width, height, largest }: Room, measure: Measure): Fitted {
  const rows = (size: number) => Math.floor(height / (size * LINE_HEIGHT));
  const fits = (lines: string[], size: number) =>
    lines.length <= rows(size) && lines.every((line) => measure(line) * size <= width);
  for (let size = largest; size >= largest * 0.66; size -= 2) {
    if (fits(paragraphs, size)) return { size, lines: paragraphs };
  }
  for (let size = largest; size >= SMALLEST; size -= 2) {
    const lines = paragraphs.flatMap((text) => wrap(text.split(" "), " ", width / size, measure));
    if (fits(lines, size)) return { size, lines };
  }
  const room = width / SMALLEST - measure("…");
  const lines = paragraphs
    .flatMap((text) => wrap(text.split(" "), " ", room, measure))
    .flatMap((line) => wrap([...line], "", room, measure));
  const shown = lines.slice(0, rows(SMALLEST));
  if (shown.length < lines.length) shown[shown.length - 1] += "…";
  return { size: SMALLEST, lines: shown };
}

function wrap(pieces: string[], joint: string, width: number, measure: Measure): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = `${lines[lines.length - 1]}${joint}${piece}`;
    if (lines.length > 0 && measure(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}
