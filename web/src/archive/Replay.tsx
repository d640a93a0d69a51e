import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Round } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { describeMove, describeRoundEnd } from "../match/describe";
import { MatchResult } from "../match/MatchResult";
import { afterStep, type Position, type Step } from "../match/position";
import { pageWords, words } from "../messages/language";
import type { Mark } from "../position/Marks";
import { MoveTime } from "../position/MoveTime";
import { hiddenAt, situationAt } from "../position/replayed";
import { SeatBoard } from "../position/SeatBoard";
import { StepButton } from "../position/StepButton";
import { OpenHandsToggle } from "../review/OpenHandsToggle";
import { PositionTools } from "../review/PositionTools";
import type { Place } from "../review/place";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { ScoreSheet } from "../sheet/ScoreSheet";
import "./Replay.css";

interface Props {
  view: TableView;
  subtitle?: string;
  voided?: boolean;
  place: Place;
  onPlace(place: Place): void;
  marks?: readonly Mark[];
  /** The parts of a review: before the table, under its buttons, and after it. */
  summary?: ComponentChildren;
  verdict?: ComponentChildren;
  charts?: ComponentChildren;
  /** Goes under the score sheet. */
  children?: ComponentChildren;
}

/** A match to step through, from one seat or with every hand open. */
export function Replay(props: Props) {
  const { view, subtitle, voided, place, onPlace, marks, summary, verdict, charts, children } = props;
  const { sheet, settings } = words();
  const { history: text } = pageWords();
  const round = view.rounds[place.round];
  // A visitor sees no hand in a review until they have chosen whose it is to be.
  const seat = place.seat ?? (place.open ? 0 : undefined);
  // Two steps may come before the page is drawn again.
  const latest = useRef(place);
  latest.current = place;
  const jump = (to: Position) => {
    latest.current = { ...latest.current, ...to };
    onPlace(latest.current);
  };
  // After a step, or a link to a position, the table and the move's caption are brought into sight.
  const followsMove = useRef(!!(place.round || place.move));
  const take = (step: Step) => {
    followsMove.current = true;
    jump(afterStep(latest.current, step, view.rounds));
  };
  const table = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (followsMove.current) table.current?.scrollIntoView({ block: "nearest" });
    followsMove.current = false;
  }, [place.round, place.move]);

  useEffect(() => {
    const onKey = ({ key, target, altKey }: KeyboardEvent) => {
      if (altKey || (target instanceof Element && target.closest("input, select, dialog"))) return;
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
      {summary && <div class="replay-summary">{summary}</div>}
      <div class={summary ? "stack replay-position" : "stack replay-position first"}>
        {!round && <p class="note">{text.noRounds}</p>}
        {round && seat !== undefined && (
          <>
            <div ref={table} class="replay-board">
              <SeatBoard
                key={`${place.round} ${seat}`}
                situation={situationAt(view, place, seat)}
                open={place.open ? hiddenAt(view, place) : undefined}
                marks={marks}
              />
              <Controls rounds={view.rounds} at={place} onStep={take} onJump={jump} />
              <Caption view={view} round={round} move={place.move} />
            </div>
            <OpenHandsToggle place={{ ...place, seat }} onPlace={onPlace} />
            {verdict}
            <PositionTools
              view={view}
              place={{ ...place, seat }}
              onSeat={(other) => onPlace({ ...place, seat: other })}
            />
          </>
        )}
        {charts}
      </div>
      <aside class="stack">
        {view.outcome && <MatchResult view={view} outcome={view.outcome} />}
        <h2 class="visually-hidden">{sheet.title}</h2>
        <ScoreSheet view={view} />
        {children}
        <TableRules {...view} rated={view.rated && !voided} />
      </aside>
    </div>
  );
}

/** The last move in words with its time, and after a round's last move its result. */
function Caption({ view, round, move }: { view: TableView; round: Round; move: number }) {
  const { history: text } = pageWords();
  const last = round.moves[move - 1];
  return (
    <p class="replay-caption" aria-live="polite">
      <small>{text.moveOf(move, round.moves.length)} ·</small>{" "}
      {last ? describeMove(view, last) : text.asDealt} <MoveTime move={last} />{" "}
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
    <StepButton step={step} label={label} onClick={() => onStep(step)} />
  );
  return (
    <div class="replay-controls">
      {button("first", text.previousRound)}
      {button("back", text.previousMove)}
      <select
        aria-label={table.round(at.round + 1)}
        value={at.round}
        onChange={(event) => onJump({ round: event.currentTarget.selectedIndex, move: 0 })}
      >
        {rounds.map(({ number }, index) => (
          <option key={number} value={index}>
            {table.round(number)}
          </option>
        ))}
      </select>
      {button("forward", text.nextMove)}
      {button("last", text.nextRound)}
    </div>
  );
}
