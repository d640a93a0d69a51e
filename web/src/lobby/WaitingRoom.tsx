import { useEffect, useRef } from "preact/hooks";
import { useScreenAwake } from "../device/wakeLock";
import { isFree, seatWithPartner } from "../game/seating";
import { houseRules } from "../game/settings";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { inbox, readyCheck } from "../net/inbox";
import { retryBriefly } from "../net/retry";
import { asGuest, hasAccount, me, myId, siteInfo } from "../net/session";
import { invalidate } from "../net/topics";
import { useIsOutsider } from "../players/membership";
import { useMyPeople } from "../players/myPeople";
import { NameField, typedName } from "../players/NameField";
import { partnerIn, playerName } from "../players/names";
import { SmallGame } from "../queue/SmallGame";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { Boneyard } from "../seats/Boneyard";
import { TableTop } from "../seats/TableTop";
import { ShareLink } from "../share/ShareLink";
import type { Conversation } from "../talk/conversation";
import { Talk } from "../talk/Talk";
import { ErrorMessage } from "../ui/ErrorMessage";
import { lazy } from "../ui/lazy";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { chairOf } from "./chair";
import { FreeSeat } from "./FreeSeat";
import { Meanwhile } from "./Meanwhile";
import { TablePool, useTablePool } from "./TablePool";
import { Tally } from "./Tally";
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
  const { site, settings, matchmaking, pool, talk, errors } = words();
  const { busy, fault, run } = useRequest();
  // Each seat has its player, and nobody else is invited.
  const fixedSeats = !!(table.tournamentId || table.arrangementId);
  const mine = useMyPeople(!fixedSeats).value;
  const seated = table.yourSeat !== undefined;
  const open = table.state === TableState.GATHERING;
  const needsAccount = table.rated && !hasAccount.value;
  const outsider = useIsOutsider(table.membersOnly && !seated && !table.tournamentId, table.clubId);
  const maySit = !needsAccount && !outsider;
  const url = `${location.origin}/t/${table.id}`;
  const hasSat = useRef(false);
  hasSat.current ||= seated;
  const { seatCalls, notes } = inbox.value;
  useScreenAwake(seated && !seatCalls.some(({ tableId, reachable }) => tableId === table.id && reachable));
  const { value: tablePool, refresh: refreshPool } = useTablePool(table);
  const isFull = table.places.every(({ player }) => player);
  const hasNote = notes[0]?.tableId === table.id;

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
  const tournamentTable = !!table.tournamentId;
  const keptSeat = table.places.findIndex(({ keptFor }) => keptFor && keptFor.id === myId.value);
  // A messenger opens the link in a browser of its own, where a partner is not signed in.
  const isStranger = me.value !== undefined && !hasAccount.value && !seated && keptSeat < 0;
  const mayBeAwaited = isStranger && table.places.some(({ keptFor }) => keptFor && !keptFor.guest);
  // Others' coming and going must not turn the table under a finger.
  const firstFree = useRef(Math.max(0, table.places.findIndex(isFree))).current;
  const viewer = table.yourSeat ?? (keptSeat >= 0 ? keptSeat : firstFree);
  const chairs = { viewer, disabled: busy || !open || !maySit, called: tablePool?.calledSeats };
  const presets = siteInfo.value?.presets;
  // The rules come after the seats, so whoever is about to sit is warned of them here.
  const tags = [
    table.rated && matchmaking.rated,
    presets && table.rules && houseRules(table.rules, presets).length > 0 && matchmaking.houseRules,
  ].filter(Boolean);
  // In a tournament there is no seat to choose: coming to the table is sitting down. But a page comes by itself,
  // and an organiser can enter anybody, so a rating is staked only by a tap. To an arranged table, a tap has led.
  useEffect(() => {
    if ((table.arrangementId || (tournamentTable && !table.rated)) && !seated && keptSeat >= 0) sit(keptSeat);
  }, [keptSeat]);
  const standUp = async () => {
    await lobby.leaveSeat({ tableId: table.id });
    hasSat.current = false;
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
      <form class="stack" onSubmit={submit}>
        {outsider && (
          <p class="note">
            {errors.MEMBERS_ONLY} {!hasAccount.value && <a href="/sign-in">{site.signIn}</a>}
          </p>
        )}
        {needsAccount && !outsider && me.value !== undefined && (
          <p class="note">
            {matchmaking.ratedNeedsAccount} <a href="/register">{site.register}</a> ·{" "}
            <a href="/sign-in">{site.signIn}</a>
          </p>
        )}
        {maySit && mayBeAwaited && (
          <p class="note">
            {words().plans.ifKeptForYou} <a href="/sign-in">{site.signIn}</a>
          </p>
        )}
        {hasSat.current && !seated && !hasNote && !fixedSeats && (
          <p class="note" role="status">
            {matchmaking.seatFreed}
          </p>
        )}
        {maySit && !fixedSeats && !isFull && <NameField />}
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
          {!open ? site.starting : isFull ? pool.allSeatsTaken : site.startsWhenFull}
        </p>
        {mine?.pairs.map(({ pair, partnerBanned }) => {
          const partner = partnerIn(pair, myId.value);
          const seat = seatWithPartner(table, myId.value ?? "", partner?.id ?? "");
          if (!open || outsider || partnerBanned || seat === undefined) return null;
          return (
            <button
              key={pair?.id}
              type="button"
              class="button"
              disabled={busy}
              onClick={() => sit(seat, pair?.id)}
            >
              {matchmaking.sitWithPartner(playerName(partner))}
            </button>
          );
        })}
      </form>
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
