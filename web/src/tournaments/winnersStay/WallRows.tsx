import { describePair } from "../describe";
import type { TournamentModel } from "../model";
import { describeSeated, describeWait } from "./describe";
import type { LineTable } from "./line";
import "../WallList.css";

/** A table on the wall that has no game. */
export function WallWaitingTable({ model, table }: { model: TournamentModel; table: LineTable }) {
  const seated = describeSeated(model, table);
  return (
    <li class="wall-game" data-decided>
      <b>{table.number}</b>
      <div>
        {seated && (
          <p data-won>
            <span class="wall-name">{seated}</span>
          </p>
        )}
        <p>
          <span class="wall-name wall-remark">{describeWait(model, table)}</span>
        </p>
      </div>
    </li>
  );
}

export function WallPlaceInLine({
  model,
  entry,
  place,
}: {
  model: TournamentModel;
  entry: number;
  place: number;
}) {
  const isNext = place <= (model.solo ? 2 : 1);
  return (
    <li class="wall-row" data-leads={isNext || undefined}>
      <span class="wall-rank">{place}</span>
      <span class="wall-name">{describePair(model.entry(entry)?.pair)}</span>
    </li>
  );
}
