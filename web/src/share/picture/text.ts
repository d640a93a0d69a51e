import { fit, LINE_HEIGHT, type Room } from "./fitting";

const FONT = 'system-ui, Roboto, "Noto Sans", sans-serif';
const MEASURED_AT = 100;

interface Style extends Room {
  x: number;
  /** The top of the room. */
  y: number;
  colour: string;
  weight?: number;
  align?: CanvasTextAlign;
  /** Where in its room a short text sits: 0 at the top, 1 at the bottom. */
  drop?: number;
}

/** Draws paragraphs as large as their room allows. Returns the top of the text and its width. */
export function drawText(ctx: CanvasRenderingContext2D, paragraphs: string[], style: Style) {
  const { x, y, height, colour, weight = 700, align = "center", drop = 0.5 } = style;
  ctx.font = `${weight} ${MEASURED_AT}px ${FONT}`;
  const measure = (text: string) => ctx.measureText(text).width / MEASURED_AT;
  const { size, lines } = fit(paragraphs, style, measure);
  const width = Math.max(0, ...lines.map(measure)) * size;
  const top = y + (height - lines.length * size * LINE_HEIGHT) * drop;
  ctx.font = `${weight} ${size}px ${FONT}`;
  ctx.fillStyle = colour;
  ctx.textAlign = align;
  ctx.textBaseline = "middle";
  for (const [row, line] of lines.entries()) ctx.fillText(line, x, top + (row + 0.5) * size * LINE_HEIGHT);
  return { top, width };
}
