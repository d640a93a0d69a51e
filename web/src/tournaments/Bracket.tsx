import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { printing } from "../ui/printing";
import { Select } from "../ui/Select";
import { BracketTree } from "./BracketTree";
import { describeRound } from "./describe";
import { bracketOf, type Columns, partsOf, tableRange } from "./knockout";
import type { TournamentModel } from "./model";
import "./Bracket.css";

/** A part of this many games, with the rounds that follow, fits a desktop and a sheet of paper. */
const GAMES_IN_A_PART = 16;
/** Until the reader chooses, the last rounds stay on show from the quarter-finals on. */
const LAST_ROUNDS = 3;

/** A knockout's bracket from one round on. A large one is shown part by part, the reader's own first. */
export function Bracket({ model }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  const [chosen, setChosen] = useState<{ from: number; part?: number }>();
  const scroller = useRef<HTMLElement>(null);
  const whole = bracketOf(model.tournament);
  const present = model.tournament.rounds.length;
  const latest = Math.max(1, Math.min(present, whole.length - LAST_ROUNDS + 1));
  const from = Math.min(chosen?.from ?? latest, latest);
  const parts = partsOf(whole.slice(from - 1), GAMES_IN_A_PART);
  const own = parts.findIndex(([slots]) =>
    slots?.some(({ entries }) => entries.includes(model.own?.number ?? -1)),
  );
  const part = Math.min(chosen?.part ?? Math.max(0, own), parts.length - 1);
  const columns = parts[part] ?? [];
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box) box.scrollLeft = chosen ? 0 : (box.scrollWidth * (present - from)) / columns.length;
  }, [present, from]);

  if (printing.value) return <PrintedBracket model={model} columns={whole} />;
  return (
    <div class="stack">
      {(latest > 1 || parts.length > 1) && (
        <div class="bracket-choices">
          {latest > 1 && (
            <Select
              aria-label={text.bracketFrom}
              options={whole.slice(0, latest).map((_, index) => [index + 1, describeRound(model, index + 1)])}
              value={from}
              onChange={(round) => setChosen({ from: round })}
            />
          )}
          {parts.length > 1 && (
            <Select
              aria-label={text.bracketPart}
              options={parts.map((one, index) => [index, text.tables(...tableRange(one))])}
              value={part}
              onChange={(index) => setChosen({ from, part: index })}
            />
          )}
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so the keyboard must reach it */}
      <section ref={scroller} class="slate bracket-board" tabIndex={0} aria-label={text.bracket}>
        <BracketTree model={model} columns={columns} />
      </section>
    </div>
  );
}

/** Every part, and then the rounds in which their winners meet. */
function PrintedBracket({ model, columns }: { model: TournamentModel; columns: Columns }) {
  const parts = partsOf(columns, GAMES_IN_A_PART);
  const later = columns.slice(parts[0]?.length);
  return (
    <>
      {[...parts, ...partsOf(later, GAMES_IN_A_PART)].map((part, index) => (
        <BracketTree key={index} model={model} columns={part} />
      ))}
    </>
  );
}
