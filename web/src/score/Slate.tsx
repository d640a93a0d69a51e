import { useEffect, useRef } from "preact/hooks";
import { RoundEnd, type SheetLine } from "../gen/kozel/v1/round_pb";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import { describeKnockout } from "../match/roundSentence";
import { pageWords, words } from "../messages/language";
import { explainRound, explainSide } from "../sheet/explain";
import { Entry } from "../sheet/ScoreSheet";
import type { Tally } from "./scoring";
import "../sheet/Arithmetic.css";
import "../sheet/ScoreSheet.css";
import "./Slate.css";

/** A match at a real table. `names` are its sides'. */
export interface Match {
  rules: Rules;
  names: string[];
  tally: Tally;
}

/**
 * A real table's slate, which looks as an online match's does. During play it shows its last lines, unless
 * `whole`.
 */
export function Slate({ match, whole }: { match: Match; whole?: boolean }) {
  const { sheet, table } = words();
  const { rules, names, tally } = match;
  const { lines, standing, goats } = tally;
  const slate = useRef<HTMLDivElement>(null);
  useEffect(() => slate.current?.scrollTo(0, slate.current.scrollHeight), [lines.length]);
  return (
    <div
      ref={slate}
      class={whole || goats.length > 0 ? "score-sheet slate" : "score-sheet slate real-slate"}
      style={{ "--sides": names.length }}
    >
      <div class="sheet-row head">
        <small>{sheet.upTo(rules.target ?? 0)}</small>
        {names.map((name, side) => (
          <span key={side} class={`side-${side}`}>
            <b class="two-lines">{name}</b>
          </span>
        ))}
      </div>
      {lines.map((line, index) => (
        <details key={index}>
          <summary class="sheet-row">
            <small title={table.round(index + 1)}>
              {index + 1}
              <br />
              {line.end !== RoundEnd.OUT &&
                (line.end === RoundEnd.EGGS && line.after?.eggs ? sheet.eggsMark : sheet.fishMark)}
            </small>
            {names.map((_, side) => (
              <span key={side}>
                <Entry line={line} side={side} />
              </span>
            ))}
          </summary>
          <Arithmetic match={match} line={line} />
        </details>
      ))}
      <div class="sheet-row total" role="status">
        <small>{sheet.total}</small>
        {names.map((_, side) => (
          <span key={side} class={`side-${side}`}>
            <b>{standing.score[side]}</b>
            {!!standing.hanging[side] && <small>{sheet.hanging(standing.hanging[side])}</small>}
            {standing.onStake.includes(side) && <small>{pageWords().score.onStake}</small>}
            {goats.includes(side) && <small>{table.goat}</small>}
          </span>
        ))}
      </div>
      {standing.eggs > 0 && <p>{sheet.eggs(standing.eggs)}</p>}
      {lines.length === 1 && <small>{sheet.tapHint}</small>}
    </div>
  );
}

function Arithmetic({ match: { rules, names }, line }: { match: Match; line: SheetLine }) {
  const { sheet } = words();
  const knockout = describeKnockout(line);
  const whole = explainRound(line, rules, sheet) ?? (knockout && `${knockout}.`);
  // Nobody counts what a side that went out has left, and that is the first sentence.
  const skipped = (side: number) => Number(line.end === RoundEnd.OUT && !!line.sides[side]?.won);
  return (
    <div class="arithmetic">
      {names.map((name, side) => (
        <section key={side} class={`side-${side}`}>
          <b>{name}</b>
          <p>{explainSide(line, side, rules, sheet).slice(skipped(side)).join(" ")}</p>
        </section>
      ))}
      {whole && <p class="as-sentence">{whole}</p>}
    </div>
  );
}
