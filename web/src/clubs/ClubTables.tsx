import { useState } from "preact/hooks";
import { Face } from "../faces/Face";
import { isFree } from "../game/seating";
import { type Club, type GetClubResponse, type Member, Role } from "../gen/kozel/v1/club_pb";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { Tables } from "../lobby/Hall";
import { NewTable } from "../lobby/NewTable";
import { BookedTables } from "../meetings/PlanRow";
import { pageWords, words } from "../messages/language";
import { myId, siteInfo } from "../net/session";
import { useMyPeople } from "../players/myPeople";
import { signedName } from "../players/names";
import { describeGame } from "../rules/describe";
import { Dialog } from "../ui/Dialog";
import "./ClubTables.css";

const FACES = 5;

const freeSeats = ({ state, places }: Table) =>
  state === TableState.GATHERING ? places.filter(isFree).length : 0;

/**
 * A club's tables. It leads with the one that is nearest to starting, or else with the members who are
 * online.
 */
export function ClubTables({ club, page }: { club: Club; page: GetClubResponse }) {
  const { site, matchmaking } = words();
  const { clubs: text } = pageWords();
  const [opening, setOpening] = useState(false);
  const pairs = useMyPeople().value?.pairs ?? [];
  const [filling] = page.tables.filter(freeSeats).sort((one, other) => freeSeats(one) - freeSeats(other));
  const others = page.tables.filter((table) => table !== filling);
  const detail = (table: Table) =>
    table.state === TableState.GATHERING
      ? matchmaking.freeSeats(freeSeats(table))
      : `${matchmaking.watchTables} ${table.score.join(" : ")}`;
  const open = (
    <button
      type="button"
      class={filling ? "button" : "button primary large"}
      onClick={() => setOpening(true)}
    >
      {text.openTable}
    </button>
  );
  return (
    <section class="stack" aria-label={text.tables}>
      <div class="wood club-table">
        {filling ? <FillingTable table={filling} /> : <MembersOnline members={page.members} />}
        {!filling && open}
      </div>
      {others.length > 0 && <Tables tables={others} detail={detail} />}
      <BookedTables plans={page.bookedTables} />
      {filling && open}
      {opening && siteInfo.value && (
        <Dialog title={site.openTable} onClose={() => setOpening(false)}>
          <NewTable siteInfo={siteInfo.value} pairs={pairs} club={club} />
        </Dialog>
      )}
    </section>
  );
}

function FillingTable({ table }: { table: Table }) {
  const { matchmaking, settings } = words();
  const players = table.places.map(({ player, keptFor }) => player ?? keptFor);
  return (
    <>
      <div class="club-faces">
        {table.places.map(({ bot, player }, seat) => (
          <Face
            key={seat}
            player={players[seat]}
            among={players}
            bot={!!bot}
            away={!player && !!players[seat]}
          />
        ))}
      </div>
      <div>
        <h2>{matchmaking.freeSeats(freeSeats(table))}</h2>
        <p>{players.flatMap((player) => (player ? [signedName(player)] : [])).join(", ")}</p>
        <small>
          {[describeGame(table.rules, settings), ...(table.rated ? [matchmaking.rated] : [])].join(" · ")}
        </small>
      </div>
      <a class="button primary large" href={`/t/${table.id}`}>
        {matchmaking.toTheTable}
      </a>
    </>
  );
}

function MembersOnline({ members }: { members: Member[] }) {
  const { clubs: text } = pageWords();
  const own = members.find(({ player }) => player?.id === myId.value);
  const others = members.filter((member) => member.online && member.role >= Role.MEMBER && member !== own);
  const players = [own, ...others].slice(0, FACES).map((member) => member?.player);
  return (
    <>
      <div class="club-faces">
        {Array.from({ length: Math.max(4, players.length) }, (_, index) => (
          <Face key={index} player={players[index]} among={players} />
        ))}
      </div>
      <h2>{others.length > 0 ? text.othersHere(others.length) : text.aloneHere}</h2>
    </>
  );
}
