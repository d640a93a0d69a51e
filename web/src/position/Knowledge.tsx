import { TileFace } from "../board/TileFace";
import { isPartner } from "../game/sides";
import type { HandKnowledge } from "../gen/kozel/v1/review_pb";
import { nameOf } from "../match/names";
import { SeatFace } from "../match/SeatFace";
import { pageWords, words } from "../messages/language";
import { type Situation, tileCount } from "./situation";
import { percent, suitNames } from "./wording";
import "./verdict.css";

/** What the seat could tell of each other hand. `situation` is before the move. */
export function Knowledge({ situation, hands }: { situation: Situation; hands: readonly HandKnowledge[] }) {
  const { table } = words();
  const { position: text } = pageWords();
  const isCalledPartner = (seat: number) => nameOf(situation, seat).toLowerCase() === table.partner;
  if (hands.length === 0) return null;
  if (hands.every(isUnknown)) {
    return (
      <section class="verdict-part">
        <h3>{text.knowledge}</h3>
        <p>{text.unknown}</p>
      </section>
    );
  }
  return (
    <section class="verdict-part">
      <h3>{text.knowledge}</h3>
      <ul class="known">
        {hands.map(({ seat, lacks, holds, likely }) => (
          <li key={seat}>
            <SeatFace seating={situation} seat={seat} />
            <div>
              <p>
                <b>{nameOf(situation, seat)}</b>{" "}
                <small>
                  {isPartner(situation, seat) && !isCalledPartner(seat) && `${table.partner}, `}
                  {table.tiles(tileCount(situation, seat))}
                </small>
              </p>
              {lacks.length > 0 && <p>{text.lacks(suitNames(lacks, "missingSuits"))}</p>}
              <KnownTiles label={text.holds} tiles={holds.map((tile) => ({ tile }))} />
              <KnownTiles label={text.likely} tiles={likely} />
              {isUnknown({ lacks, holds, likely }) && <p class="faint">{text.unknown}</p>}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function isUnknown({ lacks, holds, likely }: Pick<HandKnowledge, "lacks" | "holds" | "likely">): boolean {
  return lacks.length + holds.length + likely.length === 0;
}

function KnownTiles({
  label,
  tiles,
}: {
  label: string;
  tiles: readonly { tile: string; chance?: number }[];
}) {
  if (tiles.length === 0) return null;
  return (
    <>
      <p>{label}:</p>
      <p class="known-tiles">
        {tiles.map(({ tile, chance }) => (
          <span key={tile}>
            <TileFace tile={tile} lying />
            {chance && <small>{percent(chance)}</small>}
          </span>
        ))}
      </p>
    </>
  );
}
