import { useEffect, useRef, useState } from "preact/hooks";
import { RoundEnd, type SheetLine } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { sideClass, sideName, sidesInOrder } from "../match/names";
import { SeatFace } from "../match/SeatFace";
import { words } from "../messages/language";
import { Arithmetic } from "./Arithmetic";
import "./ScoreSheet.css";

/** The slate. `opened` is the number of a round whose arithmetic is shown from the start, until the match is over. */
export function ScoreSheet({ view, opened }: { view: TableView; opened?: number }) {
  const { sheet, table } = words();
  const order = sidesInOrder(view);
  const scored = view.rounds.filter((round) => round.showdown?.line);
  const [firstOpened] = useState(view.outcome ? undefined : opened);
  const slate = useRef<HTMLDivElement>(null);
  // Where its height is bounded, the newest line and the total are the ones in sight.
  useEffect(() => slate.current?.scrollTo(0, slate.current.scrollHeight), [scored.length]);
  return (
    <div ref={slate} class="score-sheet slate" style={{ "--sides": order.length }}>
      <div class="sheet-row head">
        <small>{sheet.upTo(view.rules?.target ?? 0)}</small>
        {order.map((side) => (
          <span key={side} class={sideClass(view, side)}>
            {!view.rules?.pairs && (
              <SeatFace seating={view} seat={side} horns={view.outcome?.goats.includes(side)} />
            )}
            <b>{sideName(view, side)}</b>
          </span>
        ))}
      </div>
      {scored.map((round) => {
        const line = round.showdown?.line as SheetLine;
        return (
          <details key={round.number} open={round.number === firstOpened}>
            <summary class="sheet-row">
              <small title={table.round(round.number)}>
                {round.number}
                <br />
                {line.end !== RoundEnd.OUT &&
                  (line.end === RoundEnd.EGGS && line.after?.eggs ? sheet.eggsMark : sheet.fishMark)}
              </small>
              {order.map((side) => (
                <span key={side}>
                  <Entry line={line} side={side} />
                </span>
              ))}
            </summary>
            <Arithmetic view={view} round={round} />
          </details>
        );
      })}
      <div class="sheet-row total">
        <small>{sheet.total}</small>
        {order.map((side) => (
          <span key={side} class={sideClass(view, side)}>
            <b>{view.standing?.score[side] ?? 0}</b>
            {!!view.standing?.hanging[side] && <small>{sheet.hanging(view.standing.hanging[side])}</small>}
            {view.outcome?.goats.includes(side) && <small>{table.goat}</small>}
          </span>
        ))}
      </div>
      {!!view.standing?.eggs && <p>{sheet.eggs(view.standing.eggs)}</p>}
      {view.copied && <small>{sheet.copied}</small>}
      <small>{scored.length > 0 ? sheet.tapHint : sheet.empty}</small>
    </div>
  );
}

/** What a round did to one side, in a word or a number. */
export function Entry({ line, side }: { line: SheetLine; side: number }) {
  const { result, sheet } = words();
  const { written, hung, burnt, wiped, won } = line.sides[side] ?? {};
  if (written) return <>+{written}</>;
  if (hung) return <small>{sheet.hanging(hung)}</small>;
  if (wiped) return <>−{wiped}</>;
  if (won && line.knockout) return <small>{result.outright}</small>;
  return <small>{burnt ? <s>{burnt}</s> : "–"}</small>;
}
