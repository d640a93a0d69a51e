import type { TableView } from "../gen/kozel/v1/table_pb";
import { namesOf } from "../match/names";
import { words } from "../messages/language";
import { socket } from "../net/socket";
import { ErrorNotice, Notice } from "../ui/Notice";
import { goTo } from "../ui/navigation";
import { Countdown } from "./Countdown";
import type { LiveTable } from "./liveTable";

interface Props {
  live: LiveTable;
  view: TableView;
}

/** The banners of a match: a lost connection, a bot in the seat, a pause, an offer to resign. */
export function Notices({ live, view, onRetry }: Props & { onRetry(): void }) {
  const { table, site } = words();
  if (view.outcome) return null;
  if (live.gone.value) return <Notice>{table.gone}</Notice>;
  const watching = view.yourSeat === undefined;
  if (live.socketFault.value) return <ErrorNotice fault={live.socketFault.value} onRetry={onRetry} />;
  if (socket.lost.value) return <Notice temporary>{watching ? site.retrying : table.reconnecting}</Notice>;
  if (live.interrupted.value) return <Notice temporary>{table.interrupted}</Notice>;
  if (watching) return view.status?.paused ? <Notice>{table.paused}</Notice> : null;
  const seat = view.seats[view.yourSeat ?? 0];
  if (seat?.givenUp) return <Notice actions={[[site.toHome, () => goTo("/")]]}>{table.seatGivenUp}</Notice>;
  if (seat?.bot) {
    const takeBack = () => live.send({ case: "takeBack", value: {} });
    return <Notice actions={[[table.takeBack, takeBack]]}>{table.botHasSeat}</Notice>;
  }
  return (
    <>
      <Pause live={live} view={view} />
      <Resignation live={live} view={view} />
    </>
  );
}

function Pause({ live, view }: Props) {
  const { table } = words();
  const say = (value: boolean) => () => live.send({ case: "pause", value });
  const offering = view.seats.flatMap((seat, number) => (seat.offersPause ? [number] : []));
  if (view.status?.paused) {
    return (
      <Notice actions={[[table.endPause, say(false)]]}>
        {table.paused} <Countdown live={live} view={view} />
      </Notice>
    );
  }
  if (offering.length === 0) return null;
  if (offering.includes(view.yourSeat ?? 0)) {
    return <Notice actions={[[table.withdraw, say(false)]]}>{table.youOfferedPause}</Notice>;
  }
  return (
    <Notice
      actions={[
        [table.decline, say(false)],
        [table.agree, say(true)],
      ]}
    >
      {table.pauseOffered(namesOf(view, offering))}
    </Notice>
  );
}

function Resignation({ live, view }: Props) {
  const { table } = words();
  const say = (value: boolean) => () => live.send({ case: "resign", value });
  if (view.seats[view.yourSeat ?? 0]?.offersResignation) {
    return <Notice actions={[[table.withdraw, say(false)]]}>{table.youOfferedResign}</Notice>;
  }
  if (!view.seats.some((seat) => seat.offersResignation)) return null;
  return (
    <Notice
      actions={[
        [table.decline, say(false)],
        [table.resign, say(true)],
      ]}
    >
      {table.resignOffered}
    </Notice>
  );
}
