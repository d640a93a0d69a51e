import { useState } from "preact/hooks";
import { instantOf } from "../device/localTime";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import type { Booking } from "../gen/kozel/v1/meeting_pb";
import { pageWords, words } from "../messages/language";
import { retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { signedName } from "../players/names";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { Notice } from "../ui/Notice";
import { useRequest } from "../ui/request";
import { meetings } from "./api";
import { TimeForm } from "./TimeForm";

interface Props {
  booking: Booking;
  onChange(): void;
}

/** Says that somebody wants to begin before the booked time, to which everybody has to agree. */
export function EarlyStart({ booking: { id: bookingId, readyPlayerIds, table }, onChange }: Props) {
  const { meetings: text } = pageWords();
  const { busy, fault, run } = useRequest();
  if (readyPlayerIds.length === 0) return null;
  const ready = readyPlayerIds.includes(myId.value ?? "");
  const answer = () =>
    run(() => retryBriefly(() => meetings.beginEarly({ bookingId, ready: !ready })).finally(onChange));
  return (
    <>
      <Notice busy={busy} actions={[ready ? [text.waitForTime, answer] : [text.beginNow, answer, "primary"]]}>
        {text.readyCount(readyPlayerIds.length, table?.places.filter(({ keptFor }) => keptFor).length ?? 0)}
      </Notice>
      <ErrorMessage fault={fault} />
    </>
  );
}

/** What somebody who is coming, and the host, may do to a booking. */
export function BookingActions({ booking, onChange }: Props) {
  const { meetings: text } = pageWords();
  const [moving, setMoving] = useState(false);
  const bookingId = booking.id;
  const { places, hostId } = booking.table as Table;
  const others = places.flatMap(({ keptFor }) => (keptFor && keptFor.id !== myId.value ? [keptFor] : []));
  const [isHost, alone] = [hostId === myId.value, others.length === 0];
  const send = (request: () => Promise<unknown>) => retryBriefly(request).finally(onChange);
  // The others' answers are counted at the top of the page.
  const beginNow = () =>
    send(() => meetings.beginEarly({ bookingId, ready: true })).then(() => scrollTo(0, 0));
  return (
    <>
      <ActionList
        actions={[
          booking.readyPlayerIds.length === 0 && {
            label: text.beginNow,
            warning: alone ? text.beginAloneWarning : undefined,
            act: beginNow,
          },
          isHost && { label: text.move, act: () => setMoving(true) },
          !alone && {
            label: text.iWillNot,
            warning: isHost ? text.hostLeavesWarning : undefined,
            act: () => send(() => meetings.freeBookedSeat({ bookingId })),
          },
          isHost && {
            label: text.cancel,
            warning: text.cancelWarning,
            act: () => send(() => meetings.cancelBooking({ bookingId })),
          },
        ]}
      />
      {isHost && !alone && (
        <Fold title={words().matchmaking.freeASeat}>
          <ActionList
            actions={others.map((player, index) => ({
              // Two guests may have one name, and an action is known by its label.
              label: `${index + 1}. ${signedName(player)}`,
              warning: text.freeSeatWarning,
              act: () => send(() => meetings.freeBookedSeat({ bookingId, playerId: player.id })),
            }))}
          />
        </Fold>
      )}
      {moving && (
        <Dialog title={text.move} onClose={() => setMoving(false)}>
          <TimeForm
            action={text.move}
            from={instantOf(booking.startsAt)}
            onSubmit={(startsAt) =>
              send(() => meetings.moveBooking({ bookingId, startsAt })).then(() => setMoving(false))
            }
          />
        </Dialog>
      )}
    </>
  );
}
