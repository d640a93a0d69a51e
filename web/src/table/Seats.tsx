import { bearing, sideOf } from "../game/sides";
import { ActionKind, Mover } from "../gen/kozel/v1/round_pb";
import { Phase, type TableView } from "../gen/kozel/v1/table_pb";
import { nameOf, tagsOf } from "../match/names";
import { Tags } from "../match/Tags";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { Countdown } from "./Countdown";
import type { LiveTable } from "./liveTable";
import "./Seats.css";

/** The other players, each where they sit as seen from our seat. */
export function Seats({ live, view }: { live: LiveTable; view: TableView }) {
  const { yourSeat = 0, seats } = view;
  const others = seats.slice(1).map((_, index) => (yourSeat + index + 1) % seats.length);
  return (
    <ul class="seats">
      {others.map((seat) => (
        <Plate key={seat} live={live} view={view} seat={seat} />
      ))}
    </ul>
  );
}

export function Plate({ live, view, seat }: { live: LiveTable; view: TableView; seat: number }) {
  const { table } = words();
  const { status, seats, rules } = view;
  const side = sideOf(rules, seat);
  const playing = status?.phase === Phase.PLAYING;
  const toMove = playing && status.turn === seat;
  const count = status?.tileCounts[seat] ?? 0;
  const ready = status?.phase === Phase.BETWEEN_ROUNDS && seats[seat]?.ready;
  const goat = view.outcome?.goats.includes(side);
  const away = !seats[seat]?.connected && !seats[seat]?.bot && !view.outcome;
  const extraTags = [
    ...(away ? [table.away] : []),
    ...(status?.onStake.includes(side) ? [table.onStake] : []),
  ];
  const last = currentRound(view)
    ?.moves.filter((move) => move.seat === seat)
    .pop();
  const knocked = last?.action?.kind === ActionKind.KNOCK && table.knocked;
  const remark = playing && !toMove && (last?.by === Mover.TIMEOUT ? table.byTimeout : knocked);

  return (
    <li
      class={`plate ${bearing(seat, view.yourSeat ?? 0, seats.length)} side-${side}${away ? " away" : ""}`}
      aria-current={toMove}
    >
      <b class="name">{nameOf(view, seat)}</b>
      <Tags tags={tagsOf(view, seat, extraTags)} />
      <span class="plate-status">
        {count > 0 && !ready && !goat && (
          <span class="backs" role="img" aria-label={table.tiles(count)}>
            <i style={{ "--count": Math.min(count, 7) }} />
            {count}
          </span>
        )}
        {toMove && <Countdown live={live} view={view} />}
        {ready && (
          <small>
            <Icon name="tick" /> {table.ready}
          </small>
        )}
        {goat && (
          <small class="goat">
            <Icon name="horns" /> {table.goat}
          </small>
        )}
      </span>
      {remark && <span class="remark">{remark}</span>}
    </li>
  );
}
