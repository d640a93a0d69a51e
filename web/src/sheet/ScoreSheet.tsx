import { useEffect, useRef, useState } from "preact/hooks";
import { RoundEnd, type SheetLine } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { sideName, sidesInOrder } from "../match/names";
import { words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { Arithmetic } from "./Arithmetic";
import "./ScoreSheet.css";

/** `opened` is the number of a round whose arithmetic is shown from the start. */
export function ScoreSheet({ view, opened }: { view: TableView; opened?: number }) {
  const { sheet, table } = words();
  const order = sidesInOrder(view);
  const scored = view.rounds.filter((round) => round.showdown?.line);
  const [firstOpened] = useState(opened);
  const paper = useRef<HTMLDivElement>(null);
  useEffect(() => {
    paper.current?.querySelector("[open]")?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={paper} class="score-sheet" style={{ "--sides": order.length }}>
      <div class="sheet-row head">
        <small>{sheet.upTo(view.rules?.target ?? 0)}</small>
        {order.map((side) => (
          <b key={side} class={`side-${side}`}>
            {sideName(view, side)}
          </b>
        ))}
      </div>
      {scored.map((round) => {
        const line = round.showdown?.line as SheetLine;
        return (
          <details key={round.number} open={round.number === firstOpened}>
            <summary class="sheet-row">
              <span title={table.round(round.number)}>
                {round.number}
                {line.end !== RoundEnd.OUT && (
                  <small>
                    {" "}
                    {line.end === RoundEnd.EGGS && line.after?.eggs ? sheet.eggsMark : sheet.fishMark}
                  </small>
                )}
              </span>
              {order.map((side) => (
                <Entry key={side} line={line} side={side} />
              ))}
            </summary>
            <Arithmetic view={view} round={round} />
          </details>
        );
      })}
      <div class="sheet-row total">
        <span>{sheet.total}</span>
        {order.map((side) => (
          <span key={side}>
            <b>{view.standing?.score[side] ?? 0}</b>
            {!!view.standing?.hanging[side] && <small>{sheet.hanging(view.standing.hanging[side])}</small>}
            {view.outcome?.goats.includes(side) && (
              <small class="goat">
                <Icon name="horns" /> {table.goat}
              </small>
            )}
          </span>
        ))}
      </div>
      {!!view.standing?.eggs && <p class="eggs">{sheet.eggs(view.standing.eggs)}</p>}
      <p class="hint">{scored.length > 0 ? sheet.tapHint : sheet.empty}</p>
    </div>
  );
}

function Entry({ line, side }: { line: SheetLine; side: number }) {
  const { written, hung, burnt, wiped } = line.sides[side] ?? {};
  if (written) return <span>+{written}</span>;
  if (hung) return <small>{words().sheet.hanging(hung)}</small>;
  if (wiped) return <span>−{wiped}</span>;
  return <span class="faint">{burnt ? <s>{burnt}</s> : "–"}</span>;
}
