import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useKeyboardFocus } from "../board/keyboard";
import { OpenHands } from "../board/OpenHands";
import { DealCheck } from "../deal/DealCheck";
import { RoundEnd, type SheetLine } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { MatchResult } from "../match/MatchResult";
import { sideClass, sidesInOrder } from "../match/names";
import { roundSentence } from "../match/roundSentence";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import { ShareResult } from "../share/ShareResult";
import { Countdown } from "./Countdown";
import type { LiveTable } from "./liveTable";
import "./RoundResult.css";

interface Props {
  live: LiveTable;
  view: TableView;
  onSheet(): void;
  onExplainDeal(): void;
  /** Takes the button's place once the match is over. */
  children: ComponentChildren;
}

/** Who won, every hand turned over, and what comes next. */
export function RoundResult({ live, view, onSheet, onExplainDeal, children }: Props) {
  const { table, sheet } = words();
  const { outcome } = view;
  const round = currentRound(view);
  const showdown = round?.showdown;
  const verdict = live.verdict.value;
  const seat = view.seats[view.yourSeat ?? 0];
  const ready = seat?.ready || !!seat?.bot || live.awaits("ready");
  const heading = useRef<HTMLHeadingElement>(null);
  const readyButton = useRef<HTMLButtonElement>(null);
  useKeyboardFocus(() => heading.current ?? readyButton.current, [!!outcome, view.version?.step]);
  return (
    <section class="result" data-final={!!outcome}>
      {outcome ? (
        <MatchResult view={view} outcome={outcome} headingRef={heading} />
      ) : (
        <header>
          {!view.status?.paused && <Countdown live={live} view={view} />}
          {showdown?.line && <Sentence view={view} line={showdown.line} />}
        </header>
      )}
      {showdown && (
        <OpenHands
          view={view}
          hands={showdown.left.map(({ tiles }) => tiles)}
          worth={showdown.line?.worth}
          goats={outcome?.goats}
        />
      )}
      <div class="result-links">
        {showdown && verdict.kind !== "alarm" && <DealCheck verdict={verdict} onExplain={onExplainDeal} />}
        <button type="button" class="button" onClick={onSheet}>
          {sheet.title}
        </button>
        <ShareResult view={view} iconOnly />
      </div>
      {outcome
        ? children
        : view.yourSeat !== undefined && (
            <button
              type="button"
              ref={readyButton}
              class="button primary ready"
              disabled={ready}
              onClick={() => live.send({ case: "ready", value: round?.number ?? 0 })}
            >
              {ready ? table.waitingForOthers : table.imReady}
            </button>
          )}
    </section>
  );
}

function Sentence({ view, line }: { view: TableView; line: SheetLine }) {
  const [whoWon, written] = roundSentence(view, line);
  const winner = sidesInOrder(view).find((side) => line.sides[side]?.won);
  return (
    <>
      {line.end !== RoundEnd.OUT && (
        <svg viewBox="0 0 64 36" class="fish" aria-hidden="true">
          <path d="M3 18C14 0 36 2 47 15L61 5l-4 13 4 13-14-10C36 34 14 36 3 18z" />
          <path d="M13 16h0M30 13h0M30 23h0M37 18h0" stroke-width="4.5" />
          <path d="M21 9c3 6 3 12 0 18" fill="none" />
        </svg>
      )}
      <h2 class={winner === undefined ? "" : sideClass(view, winner)}>
        <b>{whoWon}</b> {written}
      </h2>
    </>
  );
}
