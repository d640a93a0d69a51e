import { useScreenAwake } from "../device/wakeLock";
import { isFree, seatKeptFor } from "../game/seating";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { inbox, readyCheck } from "../net/inbox";
import { myId } from "../net/session";
import { invalidate } from "../net/topics";
import { useIsOutsider } from "../players/membership";
import { useMyPeople } from "../players/myPeople";
import { SmallGame } from "../queue/SmallGame";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { ShareLink } from "../share/ShareLink";
import type { Conversation } from "../talk/conversation";
import { Talk } from "../talk/Talk";
import { ErrorMessage } from "../ui/ErrorMessage";
import { lazy } from "../ui/lazy";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { FreeSeat } from "./FreeSeat";
import { Meanwhile } from "./Meanwhile";
import { SeatForm } from "./SeatForm";
import { TablePool, useTablePool } from "./TablePool";
import { Tally } from "./Tally";
import { tableTags } from "./tableTags";
import "./WaitingRoom.css";

const CallClub = lazy(async () => (await import("./CallClub")).CallClub, { withPageWords: false });
const InviteFriends = lazy(async () => (await import("./InviteFriends")).InviteFriends, {
  withPageWords: false,
});

interface Props {
  table: Table;
  conversation: Conversation;
  /** Shows the table, or with none fetches it again. */
  onChange(table?: Table): void;
}

/** A table that waits for its players. */
export function WaitingRoom({ table, conversation, onChange }: Props) {
  const { site, settings, matchmaking, talk } = words();
  const { busy, fault, run } = useRequest();
  // At such a table each seat is assigned, and nobody else is invited.
  const fixedSeats = !!(table.tournamentId || table.arrangementId);
  const mine = useMyPeople(!fixedSeats).value;
  const seated = table.yourSeat !== undefined;
  const open = table.state === TableState.GATHERING;

  const outsider = useIsOutsider(table.membersOnly && !seated && !table.tournamentId, table.clubId);

  const url = `${location.origin}/t/${table.id}`;

  const { seatCalls } = inbox.value;
  useScreenAwake(seated && !seatCalls.some(({ tableId, reachable }) => tableId === table.id && reachable));
  const { value: tablePool, refresh: refreshPool } = useTablePool(table);

  const tournamentTable = !!table.tournamentId;
  const keptSeat = seatKeptFor(table, myId.value);

  // The rules come after the seats, so whoever is about to sit is warned of them here.
  const tags = tableTags(table);

  const standUp = async () => {
    await lobby.leaveSeat({ tableId: table.id });

    goTo("/");
    invalidate("inbox");
  };

  return (
    <div class="waiting-room">
      <header>
        {!seated && !fixedSeats && !outsider && <p class="call">{site.invited}</p>}
        <h1>{describeGame(table.rules, settings)}</h1>
        {tags.length > 0 && <p class="call">{tags.join(" · ")}</p>}
        <Tally table={table} />
      </header>
      <SeatForm
        {...{ table, fixedSeats, outsider, onChange }}
        pairs={mine?.pairs}
        called={tablePool?.calledSeats}
        leaving={busy}
      />
      <div class="stack">
        {seated && open && !readyCheck.value && (
          <SmallGame offer={tablePool?.smallGame} tableId={table.id} onAnswered={refreshPool} />
        )}
        {seated && open && table.places.some(isFree) && (
          <section class="card stack">
            <h2>{site.invite}</h2>
            <ShareLink
              label={site.tableLink}
              url={url}
              text={site.comeToTable(table.places.filter(isFree).length)}
            />
            {table.clubId && <CallClub tableId={table.id} />}
            {mine && mine.people.length > 0 && <InviteFriends table={table} mine={mine} />}
          </section>
        )}
        {seated && open && !fixedSeats && <TablePool table={table} pool={tablePool} />}
        <TableRules {...table} public={table.public && !fixedSeats} />
        {tournamentTable && (
          <a class="link" href={`/tournaments/${table.tournamentId}`}>
            {matchmaking.toTournament}
          </a>
        )}
        {table.membersOnly && !table.clubId && !tournamentTable && (
          <p class="hint">{matchmaking.clubTable}</p>
        )}
        {table.clubId && !tournamentTable && (
          <a class="link" href={`/clubs/${table.clubId}`}>
            {matchmaking.clubTable}
          </a>
        )}
        <ErrorMessage fault={fault} />
        <div class="buttons wrapping">
          {open && <FreeSeat table={table} onChange={onChange} />}
          {open && table.arrangementId && (seated || keptSeat >= 0) && (
            <a class="button" href={`/a/${table.arrangementId}`}>
              {words().plans.toArrangement}
            </a>
          )}
          {seated && open && !fixedSeats && (
            <button type="button" class="button" disabled={busy} onClick={() => run(standUp)}>
              {site.standUp}
            </button>
          )}
        </div>
        {seated && open && !fixedSeats && <Meanwhile variant={table.rules?.variant ?? ""} />}
        {seated && !table.practice && (
          <section class="card stack">
            <h2>{talk.title}</h2>
            <Talk conversation={conversation} seats={table.places} gathering={open && !tournamentTable} />
          </section>
        )}
      </div>
    </div>
  );
}
