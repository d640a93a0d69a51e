import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Round } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { describeMove, describeRoundEnd } from "../match/describe";
import { MatchResult } from "../match/MatchResult";
import { afterStep, type Position, type Step } from "../match/position";
import { pageWords, words } from "../messages/language";
import { hiddenAt, situationAt } from "../position/replayed";
import { SeatBoard } from "../position/SeatBoard";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { ScoreSheet } from "../sheet/ScoreSheet";
import { Icon } from "../ui/Icon";
import "./Replay.css";

interface Props {
  view: TableView;
  subtitle?: string;
  start?: Position;
  /** Goes under the table, and may `show` a place in the match. */
  review?(show: (place: Position) => void): ComponentChildren;
  /** Goes under the score sheet. */
  children?: ComponentChildren;
}

/** A match to step through, with every hand open. */
export function Replay({ view, subtitle, start = { round: 0, move: 0 }, review, children }: Props) {
  const { sheet, settings } = words();
  const { history: text } = pageWords();
  const [at, setAt] = useState(start);
  const round = view.rounds[at.round];
  const take = (step: Step) => setAt((from) => afterStep(from, step, view.rounds));

  useEffect(() => {
    const onKey = ({ key, target, altKey }: KeyboardEvent) => {
      if (altKey || target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return;
      if (key === "ArrowLeft" || key === "ArrowRight") take(key === "ArrowLeft" ? "back" : "forward");
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [view]);

  return (
    <div class="replay">
      <header>
        <h1>{describeGame(view.rules, settings)}</h1>
        <p class="hint">{subtitle}</p>
      </header>
      <div class="stack replay-position">
        {round ? (
          <>
            <SeatBoard situation={situationAt(view, at, view.yourSeat ?? 0)} open={hiddenAt(view, at)} />
            <Controls rounds={view.rounds} at={at} onStep={take} onJump={setAt} />
            <Caption view={view} round={round} move={at.move} />
          </>
        ) : (
          <p class="note">{text.noRounds}</p>
        )}
      </div>
      {review && (
        <div class="stack replay-review">
          {review((place) => {
            setAt(place);
            scrollTo(0, 0);
          })}
        </div>
      )}
      <aside class="stack">
        {view.outcome && <MatchResult view={view} outcome={view.outcome} />}
        <h2 class="visually-hidden">{sheet.title}</h2>
        <ScoreSheet view={view} />
        {children}
        <TableRules {...view} />
      </aside>
    </div>
  );
}

/** The last move in words, and after a round's last move its result. */
function Caption({ view, round, move }: { view: TableView; round: Round; move: number }) {
  const last = round.moves[move - 1];
  return (
    <p class="replay-caption" aria-live="polite">
      {last ? describeMove(view, last) : pageWords().history.asDealt}{" "}
      {move >= round.moves.length && <b>{describeRoundEnd(view, round)}</b>}
    </p>
  );
}

interface ControlsProps {
  rounds: readonly Round[];
  at: Position;
  onStep(step: Step): void;
  onJump(to: Position): void;
}

function Controls({ rounds, at, onStep, onJump }: ControlsProps) {
  const { table } = words();
  const { history: text } = pageWords();
  const button = (step: Step, label: string) => (
    <button type="button" class="button square" title={label} aria-label={label} onClick={() => onStep(step)}>
      <Icon name={step} />
    </button>
  );
  return (
    <div class="replay-controls">
      {button("first", text.previousRound)}
      {button("back", text.previousMove)}
      <label>
        <select
          value={at.round}
          onChange={(event) => onJump({ round: event.currentTarget.selectedIndex, move: 0 })}
        >
          {rounds.map(({ number }, index) => (
            <option key={number} value={index}>
              {table.round(number)}
            </option>
          ))}
        </select>
        <small>{text.moveOf(at.move, rounds[at.round]?.moves.length ?? 0)}</small>
      </label>
      {button("forward", text.nextMove)}
      {button("last", text.nextRound)}
    </div>
  );
}
