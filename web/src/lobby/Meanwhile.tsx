import { isInPlay } from "../game/seating";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { inbox } from "../net/inbox";
import { useResource } from "../net/resource";
import { siteInfo } from "../net/session";
import { hall, hallShown } from "../net/subscriptions";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { useHasElapsed } from "../ui/ticks";
import { practise } from "./Practise";
import "./Meanwhile.css";

/** A table that fills sooner than this has no use for the hall. */
const HALL_AFTER_MS = 10_000;
const HALL_POLL_MS = 30_000;

/** The hall comes by socket only to the page that shows it, so a table's page asks. */
function useHall() {
  const asks = useHasElapsed(HALL_AFTER_MS) && !hallShown.value;
  const asked = useResource(async () => (asks ? (await lobby.getHall({})).hall : undefined), [asks], {
    pollMs: HALL_POLL_MS,
  });
  return hall.value ?? asked.value;
}

/** What a player can do without losing their place: solve puzzles, practise, or watch a match. */
export function Meanwhile({ variant }: { variant: string }) {
  const { pool, site } = words();
  const { busy, fault, run } = useRequest();
  const watched = useHall()?.playingTables[0];
  const mayPractise = siteInfo.value?.practiceTables;
  if (inbox.value.tables.some(isInPlay)) return null;
  return (
    <section class="stack tight">
      <p class="hint centred">{pool.meanwhile}</p>
      <div class="meanwhile">
        <a class="button" href="/puzzles">
          {pool.solve}
        </a>
        {mayPractise && (
          <button type="button" class="button" disabled={busy} onClick={() => run(() => practise(variant))}>
            {site.practise}
          </button>
        )}
        {watched && (
          <a class="button" href={`/t/${watched.id}`}>
            {pool.watch}
          </a>
        )}
      </div>
      <ErrorMessage fault={fault} />
    </section>
  );
}
