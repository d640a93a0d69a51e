import type { Game } from "../gen/kozel/v1/tournament_pb";
import { describePeople } from "./describe";
import type { TournamentModel } from "./model";
import { sittingOut } from "./solo";
import "./games.css";

/** The row, after a round's tables, of the people whose turn it is to sit out. */
export function SittingOut({ model, games }: { model: TournamentModel; games: Game[] }) {
  const entries = sittingOut(games);
  return (
    <li class={entries.includes(model.own?.number ?? 0) ? "game yours" : "game"}>
      <span class="table-number" />
      <div>
        <small>{model.words.solo.sittingOut(entries.length)}</small>
        <p>{describePeople(model, entries)}</p>
      </div>
    </li>
  );
}
