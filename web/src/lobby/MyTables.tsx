import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { describeGame } from "../rules/describe";
import { LinkRow } from "../ui/LinkRow";

export function MyTables() {
  const { site, settings } = words();
  const { tables } = inbox.value;
  if (tables.length === 0) return null;
  return (
    <section class="stack">
      <h2>{site.yourTables}</h2>
      <ul class="rows">
        {tables.map((table) => (
          <LinkRow key={table.id} class="row" href={`/t/${table.id}`}>
            <b>{describeGame(table.rules, settings)}</b>
            <small>{describeState(table)}</small>
          </LinkRow>
        ))}
      </ul>
    </section>
  );
}

function describeState({ state, places, yourSeat }: Table): string {
  const { site, matchmaking } = words();
  if (state === TableState.GATHERING) {
    return site.gathering(places.filter(({ player }) => player).length, places.length);
  }
  if (state === TableState.STARTING) return site.starting;
  return places[yourSeat ?? -1]?.givenUp ? matchmaking.givenUp : site.inPlay;
}
