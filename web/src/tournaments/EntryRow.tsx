import type { Entry } from "../gen/kozel/v1/tournament_pb";
import { Icon } from "../ui/Icon";
import { Rank } from "../ui/Rank";
import { describePair } from "./describe";
import { EntryFaces } from "./EntryFaces";
import type { TournamentModel } from "./model";
import "./games.css";

interface Props {
  model: TournamentModel;
  entry: Entry;
  /** Its place in the list. */
  place: number;
  detail: string;
  /** Without it, the row has no button. */
  onEdit?(): void;
}

export function EntryRow({ model, entry, place, detail, onEdit }: Props) {
  const name = describePair(entry.pair);
  return (
    <li class={entry === model.own ? "game with-faces yours" : "game with-faces"}>
      <Rank place={place} />
      <EntryFaces pair={entry.pair} />
      <div>
        <p>{name}</p>
        <small>{detail}</small>
      </div>
      {onEdit && (
        <button type="button" class="plain" aria-label={model.words.organising.edit(name)} onClick={onEdit}>
          <Icon name="pencil" />
        </button>
      )}
    </li>
  );
}
