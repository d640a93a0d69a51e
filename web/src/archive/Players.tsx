import type { ComponentChild } from "preact";
import { sides } from "../game/sides";
import type { RatingChange } from "../gen/kozel/v1/rating_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { sideClass } from "../match/names";
import { RatingChanges } from "../match/RatingChanges";
import { words } from "../messages/language";
import { PlayerLink } from "../players/Links";
import "./Players.css";

/** Who played a match, each a link to their page, and what it did to their ratings. */
export function Players({ view, changes }: { view: TableView; changes: readonly RatingChange[] }) {
  // `repeated` is true of the whole match, so it is said once, under the lists.
  const own = changes.map((change) => ({ ...change, repeated: false }));
  const row = (id: string | undefined, link: ComponentChild) => (
    <li key={id}>
      {link}
      <RatingChanges changes={own} subjects={[[id, ""]]} />
    </li>
  );
  const lists = sides(view.rules).map((numbers, side) => {
    const seats = numbers.flatMap((seat) => view.seats[seat] ?? []).filter(({ player }) => player);
    const pair = seats[0]?.pair;
    return (
      seats.length > 0 && (
        <ul key={side} class={`players ${sideClass(view, side)}`}>
          {pair &&
            row(pair.id, <a href={`/pairs/${pair.id}`}>{pair.name || words().matchmaking.pairRating}</a>)}
          {seats.map(({ player }) => row(player?.id, <PlayerLink player={player} face />))}
        </ul>
      )
    );
  });
  return (
    <>
      {lists}
      {changes.some(({ repeated }) => repeated) && <small>{words().matchmaking.reasons.repeated}</small>}
    </>
  );
}
