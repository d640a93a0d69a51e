import { TableState } from "../gen/kozel/v1/lobby_pb";
import { inbox } from "../inbox/contents";
import { words } from "../messages/language";
import { LinkRow } from "../site/LinkRow";
import { tellGame } from "./settings";

export function MyTables() {
  const { site, settings } = words();
  const { tables } = inbox.value;
  if (tables.length === 0) return null;
  return (
    <section class="stack">
      <h2>{site.yourTables}</h2>
      <ul class="rows">
        {tables.map(({ id, rules, state, places }) => (
          <LinkRow key={id} class="row" href={`/t/${id}`}>
            <b>{tellGame(rules, settings)}</b>
            <small>
              {state === TableState.GATHERING
                ? site.gathering(places.filter(({ player }) => player).length, places.length)
                : site.inPlay}
            </small>
          </LinkRow>
        ))}
      </ul>
    </section>
  );
}
