import { PairFaces } from "../faces/PairFaces";
import type { Rung } from "../gen/kozel/v1/club_pb";
import { pageWords } from "../messages/language";
import { myId } from "../net/session";
import { pairName, partnersOf } from "../players/names";
import { LongList } from "../ui/LongList";
import { RankedRow } from "../ui/RankedRow";
import "../ui/RankedRow.css";

const SHOWN_AT_FIRST = 3;

export function Ladder({ rungs }: { rungs: Rung[] }) {
  const { clubs: text, tournaments } = pageWords();
  if (rungs.length === 0) return null;
  const rows = rungs.map((rung, index) => ({
    ...rung,
    place: index + 1,
    yours: rung.pair?.players.some(({ id }) => id === myId.value) ?? false,
  }));
  // Somebody who changes partners is in many pairs, of which only the best is always shown.
  const best = rows.find(({ yours }) => yours);
  const isKept = (row: (typeof rows)[number]) => row === best || (row.yours && !!row.pair?.id);
  return (
    <section class="stack tight">
      <h2>{text.ladder}</h2>
      <small>{text.ladderOrder}</small>
      <LongList items={rows} first={SHOWN_AT_FIRST} keep={isKept}>
        {(shown) => (
          <ol class="ranked">
            {shown.map(({ pair, wins, losses, rating, place, yours }) => (
              <RankedRow
                key={place}
                href={pair?.id ? `/pairs/${pair.id}` : undefined}
                place={place}
                medal={wins > 0}
                yours={yours}
                faces={<PairFaces pair={pair} />}
                name={pairName(pair)}
                detail={pair?.name && partnersOf(pair)}
                figure={
                  <span role="img" aria-label={`${tournaments.wins}: ${wins}. ${text.losses}: ${losses}`}>
                    {wins}–{losses}
                  </span>
                }
                note={rating && `${rating.points}${rating.provisional ? "?" : ""}`}
              />
            ))}
          </ol>
        )}
      </LongList>
    </section>
  );
}
