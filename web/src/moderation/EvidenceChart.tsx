import type { EvidencePoint } from "../gen/kozel/v1/fair_play_pb";
import { pageWords } from "../messages/language";
import { FLAG_RARITY, rarityOf, TOP_RARITY } from "./verdict";
import "./EvidenceChart.css";

const heightOf = (rarity: number) => (100 - (100 * rarity) / TOP_RARITY).toFixed(1);

/**
 * How rare the record was after each match, and the line at which a pair is flagged. Every pair has one
 * scale.
 */
export function EvidenceChart({ series, flagged }: { series: readonly EvidencePoint[]; flagged: boolean }) {
  const { chart: text } = pageWords().fairPlay;
  const last = series[series.length - 1]?.matches ?? 0;
  if (last < 2) return null;
  const line = series.map(
    ({ matches, p }) => `${((100 * (matches - 1)) / (last - 1)).toFixed(1)} ${heightOf(rarityOf(p))}`,
  );
  return (
    <figure class="evidence-chart">
      <figcaption>{text.title}</figcaption>
      <div role="img" aria-label={flagged ? text.crossed : text.below}>
        <small data-level="top">{text.top}</small>
        <small data-level="flag">{text.line}</small>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path data-line="frame" d="M0 0H100M0 100H100" />
          <path data-line="flag" d={`M0 ${heightOf(FLAG_RARITY)}H100`} />
          <path data-line="record" d={`M${line.join("L")}`} />
          <path data-line="now" d={`M${line[line.length - 1]}h0`} />
        </svg>
      </div>
      <p>
        <small>{text.match(series[0]?.matches ?? 1)}</small>
        <small>{text.match(last)}</small>
      </p>
    </figure>
  );
}
