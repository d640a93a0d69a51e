import type { ComponentChildren } from "preact";
import "./chart.css";

interface Props {
  label: string;
  /** As `plot` gives them. */
  levels: number[];
  /** The first date and the last. */
  dates: string[];
  /** Paths in a square of 100. */
  children: ComponentChildren;
}

/** The frame of a line chart: a ruled line at each level, and dates below. */
export function LineChart({ label, levels, dates, children }: Props) {
  const ruling = levels.map((_, band) => `M0 ${(100 * band) / (levels.length - 1)}H100`).join("");
  return (
    <div class="chart" role="img" aria-label={label}>
      <div class="levels">
        {levels.map((level) => (
          <small key={level}>{level}</small>
        ))}
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="ruling" d={ruling} />
        {children}
      </svg>
      <div class="dates">
        {[...new Set(dates)].map((date) => (
          <small key={date}>{date}</small>
        ))}
      </div>
    </div>
  );
}
