import { instantOf } from "../device/localTime";
import { timeZone } from "../device/timeZone";
import { isFree } from "../game/seating";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import type { Booking } from "../gen/kozel/v1/meeting_pb";
import { pageWords, words } from "../messages/language";
import { retryBriefly } from "../net/retry";
import { asGuest, hasAccount, me, myId } from "../net/session";
import { useIsOutsider } from "../players/membership";
import { NameField, typedName } from "../players/NameField";
import { describeGame } from "../rules/describe";
import { AdmissionNote } from "../seats/AdmissionNote";
import { ShareLink } from "../share/ShareLink";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { meetings } from "./api";
import { BookedSeats } from "./BookedSeats";
import { BookingActions, EarlyStart } from "./BookingActions";
import { describeInvitedTime } from "./chosenTime";
import { Reminders } from "./Reminders";

/** A booking before its time. */
export function Booked({ booking, onChange }: { booking: Booking; onChange(): void }) {
  const { site, settings } = words();
  const { meetings: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const { id: bookingId, youAreComing: coming, moved } = booking;
  const table = booking.table as Table;
  const hasFree = table.places.some(isFree);
  const outsider = useIsOutsider(table.membersOnly && !coming, table.clubId);
  const needsAccount = table.rated && !hasAccount.value;
  const mayCome = hasFree && !outsider && !needsAccount && me.value !== undefined;
  // A host who is alone has come to invite the others. After that, everybody looks who is coming.
  const invitesFirst =
    table.hostId === myId.value && table.places.filter(isFree).length === table.places.length - 1;
  const startsAt = instantOf(booking.startsAt);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const chosen = event.submitter?.getAttribute("value");
    const request = { bookingId, seat: chosen ? Number(chosen) : undefined, timeZone: timeZone() };
    void run(() => asGuest(typedName.value, () => retryBriefly(() => meetings.bookSeat(request)))).then(
      onChange,
    );
  };

  const invitation = hasFree && (
    <section class="card stack">
      <h2>{site.invite}</h2>
      <ShareLink
        label={site.tableLink}
        url={`${location.origin}/b/${bookingId}`}
        text={text.invitation(describeGame(table.rules, settings), describeInvitedTime(startsAt))}
      />
    </section>
  );
  return (
    <>
      {coming && <EarlyStart booking={booking} onChange={onChange} />}
      {invitesFirst && invitation}
      <form class="stack" onSubmit={submit}>
        {coming && (
          <p class={moved ? "note" : "note good"} role="status">
            {moved ? text.wasMoved : text.youAreComing}
          </p>
        )}
        <AdmissionNote outsider={outsider} needsAccount={needsAccount} />
        {!coming && !hasFree && <p class="note">{text.isFull}</p>}
        {mayCome && <NameField />}
        <ErrorMessage fault={fault} />
        {(coming ? moved : mayCome) && (
          <button type="submit" class="button primary large" disabled={busy}>
            {text.iWillCome}
          </button>
        )}
        <BookedSeats booking={booking} disabled={busy || !mayCome} />
      </form>
      {coming && (
        <>
          <Reminders promise={text.weWillCall} calendar={bookingId} />
          {!invitesFirst && invitation}
          <BookingActions booking={booking} onChange={onChange} />
        </>
      )}
    </>
  );
}
