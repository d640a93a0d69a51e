import { useEffect } from "preact/hooks";
import { instantOf } from "../device/localTime";
import { Page } from "../frame/Page";
import { type Booking, BookingState } from "../gen/kozel/v1/meeting_pb";
import { describeFault } from "../messages/faults";
import { pageWords, words } from "../messages/language";
import { useResource } from "../net/resource";
import { isTransient, retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { meetings } from "./api";
import { Booked } from "./Booked";
import { Opened } from "./Opened";
import { CalendarLink } from "./Reminders";
import { TimeSlate } from "./TimeSlate";
import { capitalised, describeTime } from "./when";

/** The page is polled, since only those who are coming get hints. */
const POLL_MS = 10_000;

/** The page at a booked table's link. With `sit`, the player has tapped the call to the table. */
export function BookingPage({ bookingId, sit }: { bookingId: string; sit: boolean }) {
  const { site, plans } = words();
  const { value, fault, refresh } = useResource(
    () => meetings.getBooking({ bookingId }),
    [bookingId, myId.value],
    { topics: ["inbox"], pollMs: POLL_MS },
  );
  const booking = value?.booking;
  // The tap counts for the table as it was then, and not for one that opens later.
  useEffect(() => {
    if (sit && booking?.state === BookingState.BOOKED) goTo(`/b/${bookingId}`, "replaceState");
  }, [booking?.state, sit]);
  if (fault && !isTransient(fault)) {
    return (
      <Page>
        <DeadEnd>{describeFault(fault)}</DeadEnd>
      </Page>
    );
  }
  return (
    <Page title={plans.booked}>
      {booking ? (
        <div class="stack narrow">
          {fault && <p class="note">{site.retrying}</p>}
          <Heading booking={booking} />
          {/* Whoever has yet to decide reads the terms first. */}
          {!booking.youAreComing && <Terms booking={booking} />}
          {booking.state === BookingState.BOOKED && <Booked booking={booking} onChange={refresh} />}
          {booking.state === BookingState.OPENED && <Opened booking={booking} tapped={sit} />}
          {booking.state > BookingState.OPENED && <Over booking={booking} />}
          {booking.youAreComing && <Terms booking={booking} />}
        </div>
      ) : (
        <Loading fault={fault} />
      )}
    </Page>
  );
}

function Heading({ booking: { table, startsAt, state } }: { booking: Booking }) {
  const when = capitalised(describeTime(instantOf(startsAt)));
  return (
    <TimeSlate what={describeGame(table?.rules, words().settings)}>
      {state === BookingState.CANCELLED ? <s>{when}</s> : when}
    </TimeSlate>
  );
}

function Terms({ booking: { table, state } }: { booking: Booking }) {
  const { matchmaking } = words();
  return (
    <>
      {state <= BookingState.OPENED && <TableRules {...table} />}
      {table?.clubId ? (
        <a class="link" href={`/clubs/${table.clubId}`}>
          {matchmaking.clubTable}
        </a>
      ) : (
        table?.membersOnly && <p class="hint">{matchmaking.clubTable}</p>
      )}
    </>
  );
}

function Over({ booking }: { booking: Booking }) {
  const { matchmaking } = words();
  const { meetings: text } = pageWords();
  const cancelled = booking.state === BookingState.CANCELLED;
  const wasComing = booking.youAreComing || booking.table?.hostId === myId.value;
  // Having been read, the news leaves the first page. If this fails, it leaves at the booking's time.
  const haveRead = () => {
    if (cancelled && booking.youAreComing)
      retryBriefly(() => meetings.freeBookedSeat({ bookingId: booking.id })).catch(() => undefined);
  };
  return (
    <>
      <p class="note" role="status">
        {cancelled ? text.isCancelled : booking.youMissed ? text.youMissedAll : text.isOver}
      </p>
      <a class="button primary" href="/" onClick={haveRead}>
        {matchmaking.find}
      </a>
      {cancelled && wasComing && <CalendarLink name={booking.id} label={text.fromCalendar} />}
    </>
  );
}
