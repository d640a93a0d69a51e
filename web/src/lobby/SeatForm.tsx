import { useEffect, useRef } from "preact/hooks";
import { isFree, isFull, seatKeptFor, seatWithPartner } from "../game/seating";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { MyPair } from "../gen/kozel/v1/people_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { inbox } from "../net/inbox";
import { retryBriefly } from "../net/retry";
import { asGuest, hasAccount, me, myId } from "../net/session";
import { NameField, typedName } from "../players/NameField";
import { partnerIn, playerName } from "../players/names";
import { AdmissionNote } from "../seats/AdmissionNote";
import { Boneyard } from "../seats/Boneyard";
import { TableTop } from "../seats/TableTop";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { chairOf } from "./chair";

interface Props {
  table: Table;
  fixedSeats: boolean;
  /** The table is for a club that the reader is not a member of. */
  outsider: boolean;
  pairs?: MyPair[];
  /** The seats whose players have been called back, and have yet to answer. */
  called?: number[];
  /** The reader is standing up. The socket may show the empty seat before the call returns. */
  leaving: boolean;
  onChange(table?: Table): void;
}

/** The chairs of a waiting room, with what a player needs in order to sit down. */
export function SeatForm({ table, fixedSeats, outsider, pairs, called, leaving, onChange }: Props) {
  const { site, matchmaking, pool } = words();
  const { busy, fault, run } = useRequest();
  const seated = table.yourSeat !== undefined;
  const open = table.state === TableState.GATHERING;
  const needsAccount = table.rated && !hasAccount.value;
  const maySit = !needsAccount && !outsider;
  const keptSeat = seatKeptFor(table, myId.value);
  const hasSat = useRef(false);
  hasSat.current ||= seated;
  const hasNote = inbox.value.notes[0]?.tableId === table.id;
  // A messenger opens the link in a browser of its own, where a partner is not signed in.
  const isStranger = me.value !== undefined && !hasAccount.value && !seated && keptSeat < 0;
  const mayBeAwaited = isStranger && table.places.some(({ keptFor }) => keptFor && !keptFor.guest);
  // The first free seat is remembered, so that the picture does not turn as others come and go.
  const firstFree = useRef(Math.max(0, table.places.findIndex(isFree))).current;
  const viewer = table.yourSeat ?? (keptSeat >= 0 ? keptSeat : firstFree);
  const chairs = { viewer, disabled: busy || leaving || !open || !maySit, called };

  const sit = (seat: number, pairId?: string) => {
    const request = { tableId: table.id, seat, pairId };
    let seatedAt: Table | undefined;
    void run(async () => {
      seatedAt = (await asGuest(typedName.value, () => retryBriefly(() => lobby.takeSeat(request)))).table;
    }).then(() => onChange(seatedAt));
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    sit(Number(event.submitter?.getAttribute("value")));
  };
  // Opening a tournament's table takes the assigned seat. A rated one waits for a tap, because the page opens
  // by itself and an organiser can enter anybody. An arranged table is always opened by a tap.
  useEffect(() => {
    if ((table.arrangementId || (table.tournamentId && !table.rated)) && !seated && keptSeat >= 0)
      sit(keptSeat);
  }, [keptSeat]);

  return (
    <form class="stack" onSubmit={submit}>
      <AdmissionNote outsider={outsider} needsAccount={needsAccount} />
      {maySit && mayBeAwaited && (
        <p class="note">
          {words().plans.ifKeptForYou} <a href="/sign-in">{site.signIn}</a>
        </p>
      )}
      {hasSat.current && !seated && !leaving && !hasNote && !fixedSeats && (
        <p class="note" role="status">
          {matchmaking.seatFreed}
        </p>
      )}
      {maySit && !fixedSeats && !isFull(table) && <NameField />}
      <ErrorMessage fault={fault} />
      <TableTop
        look="named"
        rules={{ players: table.places.length, pairs: !!table.rules?.pairs }}
        viewer={viewer}
        chair={(seat) => chairOf(table, seat, chairs)}
      >
        <Boneyard />
      </TableTop>
      <p class="hint centred" role="status">
        {!open ? site.starting : isFull(table) ? pool.allSeatsTaken : site.startsWhenFull}
      </p>
      {pairs?.map(({ pair, partnerBanned }) => {
        const partner = partnerIn(pair, myId.value);
        const seat = seatWithPartner(table, myId.value ?? "", partner?.id ?? "");
        if (!open || outsider || partnerBanned || seat === undefined) return null;
        return (
          <button
            key={pair?.id}
            type="button"
            class="button"
            disabled={busy || leaving}
            onClick={() => sit(seat, pair?.id)}
          >
            {matchmaking.sitWithPartner(playerName(partner))}
          </button>
        );
      })}
    </form>
  );
}
