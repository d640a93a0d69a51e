import { describePair } from "../describe";
import type { TournamentModel } from "../model";
import { describeSeated, describeWait } from "./describe";
import type { TableNow } from "./line";
import "../WallList.css";

/** A table on the wall that has no game. */
export function WallWaitingTable({ model, table }: { model: TournamentModel; table: TableNow }) {
  const lines = [describeSeated(model, table), describeWait(model, table)].filter(Boolean);
  return (
    <li class="wall-game" data-decided>
      <b>{table.number}</b>
      <div>
        {lines.map((line, index) => (
          <p key={line} data-won={index < lines.length - 1 || undefined}>
            <span class="wall-name">{line}</span>
          </p>
        ))}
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
