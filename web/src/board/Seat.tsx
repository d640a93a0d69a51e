import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Face } from "../faces/Face";
import { bearing, isPartner, sideOf } from "../game/sides";
import { BotReason } from "../gen/kozel/v1/table_pb";
import { nameOf, type Seating, sideClass } from "../match/names";
import { faceAt } from "../match/SeatFace";
import { words } from "../messages/language";
import { isGuest } from "../players/names";
import { placedIn } from "./geometry";
import type { Plan } from "./plan";
import { Tags } from "./Tags";
import "./Seat.css";

/** More face-down tiles than this are only counted. */
const MAX_BACKS = 7;

interface Props {
  seating: Seating;
  seat: number;
  /** The near seat has no place in a plan, and lies wherever it is put. */
  plan?: Plan;
  /** How many face-down tiles to show. */
  tiles?: number;
  toMove?: boolean;
  away?: boolean;
  tags?: string[];
  /** Laid over the face. */
  onFace?: ComponentChildren;
  /** After the name. */
  clock?: ComponentChildren;
  /** Bubbles, of which the last is seen. */
  children?: ComponentChildren;
}

/** One player at the table: their face, name and face-down tiles, and what they say. */
export function Seat({ seating, seat, plan, tiles = 0, toMove, away, tags, onFace, clock, children }: Props) {
  const { table, talk } = words();
  const { seats, rules, yourSeat } = seating;
  const place = bearing(seat, yourSeat ?? 0, seats.length);
  const boxes = plan?.seats[place];
  const { player, bot } = seats[seat] ?? {};
  // A face has dozens of shapes, and a move does not change it.
  const face = useMemo(
    () => <Face {...faceAt(seating, seat)} bot={!!bot} away={away} />,
    [seats, seat, away],
  );
  const mine = seat === yourSeat;

  const allTags = [
    bot && (bot === BotReason.PRACTICE ? table.bot : table.botPlays),
    ...(tags ?? []),
    !bot && isGuest(player) && talk.guest,
  ];
  const looks = [
    place,
    sideClass(seating, sideOf(rules, seat)),
    plan?.wide && "wide",
    ((bot && player) || away) && "gone",
  ];

  return (
    <div class={`plate ${looks.filter(Boolean).join(" ")}`} aria-current={toMove}>
      <span class="portrait" style={placedIn(boxes?.face)}>
        {face}
        {onFace}
      </span>
      {!mine && (
        <>
          <span class="name-place" style={placedIn(boxes?.name)}>
            <span>
              <b class="name one-line">{nameOf(seating, seat)}</b>
              {clock}
            </span>
          </span>
          {/* A sighted player tells the partner by the seat and its colour. */}
          {isPartner(seating, seat) && <span class="visually-hidden">{table.partner}</span>}
          <span class="tags-place" style={placedIn(boxes?.tags)}>
            <Tags tags={allTags.filter((tag) => typeof tag === "string")} />
          </span>
          {tiles > 0 && (
            <span class="backs" role="img" aria-label={table.tiles(tiles)} style={placedIn(boxes?.backs)}>
              {Array.from({ length: Math.min(tiles, MAX_BACKS) }, (_, index) => (
                <i key={index}>{index === 0 && tiles}</i>
              ))}
            </span>
          )}
        </>
      )}
      <div class="speech" style={placedIn(boxes?.speech)}>
        {children}
      </div>
    </div>
  );
}
