import { TableState } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { useLoaded } from "../net/request";
import { Icon } from "../site/Icon";
import { tellGame } from "./settings";

export function MyTables({ playerId }: { playerId: string }) {
  const { site, settings } = words();
  const tables = useLoaded(() => lobby.listMyTables({}), playerId).value?.tables ?? [];
  if (tables.length === 0) return null;
  return (
    <section class="stack">
      <h2>{site.yourTables}</h2>
      <ul class="rows">
        {tables.map(({ id, rules, state, places }) => (
          <li key={id}>
            <a class="row" href={`/t/${id}`}>
              <span>
                <b>{tellGame(rules, settings)}</b>
                <small>
                  {state === TableState.GATHERING
                    ? site.gathering(places.filter(({ player }) => player).length, places.length)
                    : site.inPlay}
                </small>
              </span>
              <Icon name="forward" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
