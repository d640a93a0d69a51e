import type { ComponentChildren } from "preact";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { words } from "../messages/language";
import type { Fault } from "../net/api";
import { inWords } from "../site/Trouble";
import { Countdown } from "./Countdown";
import type { LiveTable } from "./live";
import { namesOf } from "./names";

type Reply = [label: string, act: () => void];

interface Props {
  live: LiveTable;
  view: TableView;
}

/** What stands between the player and the game: the connection, a bot in the seat, a pause, an offer. */
export function Notices({ live, view, onRetry }: Props & { onRetry(): void }) {
  const { table, errors, site } = words();
  if (view.outcome) return null;
  if (live.gone.value)
    return (
      <Notice>
        {errors.MATCH_OVER} {site.loading}
      </Notice>
    );
  if (live.socket.refusal.value) return <Refused fault={live.socket.refusal.value} onRetry={onRetry} />;
  if (live.socket.lost.value) return <Notice>{table.reconnecting}</Notice>;
  if (live.interrupted.value) return <Notice>{table.interrupted}</Notice>;
  if (view.seats[view.yourSeat ?? 0]?.bot) {
    const takeBack = () => live.send({ case: "takeBack", value: {} });
    return <Notice replies={[[table.takeBack, takeBack]]}>{table.botHasSeat}</Notice>;
  }
  return (
    <>
      <Pause live={live} view={view} />
      <Resignation live={live} view={view} />
    </>
  );
}

export function Refused({ fault, onRetry }: { fault: Fault; onRetry(): void }) {
  return <Notice replies={[[words().site.tryAgain, onRetry]]}>{inWords(fault)}</Notice>;
}

function Pause({ live, view }: Props) {
  const { table } = words();
  const say = (value: boolean) => () => live.send({ case: "pause", value });
  const offering = view.seats.flatMap((seat, number) => (seat.offersPause ? [number] : []));
  if (view.status?.paused) {
    return (
      <Notice replies={[[table.endPause, say(false)]]}>
        {table.paused} <Countdown live={live} view={view} />
      </Notice>
    );
  }
  if (offering.length === 0) return null;
  if (offering.includes(view.yourSeat ?? 0)) {
    return <Notice replies={[[table.withdraw, say(false)]]}>{table.youOfferedPause}</Notice>;
  }
  return (
    <Notice
      replies={[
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
    return <Notice replies={[[table.withdraw, say(false)]]}>{table.youOfferedResign}</Notice>;
  }
  if (!view.seats.some((seat) => seat.offersResignation)) return null;
  return (
    <Notice
      replies={[
        [table.decline, say(false)],
        [table.resign, say(true)],
      ]}
    >
      {table.resignOffered}
    </Notice>
  );
}

function Notice({ replies = [], children }: { replies?: Reply[]; children: ComponentChildren }) {
  return (
    <div class="notice">
      <p role="status">{children}</p>
      {replies.length > 0 && (
        <div class="buttons">
          {" "}
          {replies.map(([label, act]) => (
            <button key={label} type="button" class="button" onClick={act}>
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
