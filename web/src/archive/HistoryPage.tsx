import { useState } from "preact/hooks";
import { sideOf, sides } from "../game/sides";
import type { MatchSummary } from "../gen/kozel/v1/archive_pb";
import { tellGame } from "../lobby/settings";
import { words } from "../messages/language";
import { archive } from "../net/api";
import { useLoaded } from "../net/request";
import { arrivalFault, me } from "../net/session";
import { Icon } from "../site/Icon";
import { DeadEnd, Page } from "../site/Page";
import { Waiting } from "../site/Trouble";
import { namesOf, sidesInOrder } from "../table/names";
import { tellTime } from "./when";

export function HistoryPage() {
  const { site } = words();
  return (
    <Page title={site.history}>
      <h1>{site.history}</h1>
      {me.value === undefined && <Waiting fault={arrivalFault.value} />}
      {me.value === null && <DeadEnd>{site.noMatches}</DeadEnd>}
      {me.value && <Matches pageToken="" />}
    </Page>
  );
}

/** One page of matches, and the pages after it once they are asked for. */
function Matches({ pageToken }: { pageToken: string }) {
  const { site } = words();
  const { value: page, fault } = useLoaded(() => archive.listMatches({ pageToken }), pageToken);
  const [more, setMore] = useState(false);
  if (!page) return <Waiting fault={fault} />;
  if (page.matches.length === 0 && !pageToken) return <DeadEnd>{site.noMatches}</DeadEnd>;
  return (
    <>
      <ul class="rows">
        {page.matches.map((match) => (
          <Summary key={match.matchId} match={match} />
        ))}
      </ul>
      {more && <Matches pageToken={page.nextPageToken} />}
      {page.nextPageToken && !more && (
        <button type="button" class="button" onClick={() => setMore(true)}>
          {site.older}
        </button>
      )}
    </>
  );
}

function Summary({ match }: { match: MatchSummary }) {
  const { table, settings } = words();
  const { rules, seats, outcome } = match;
  const yourSeat = Math.max(
    0,
    seats.findIndex(({ player }) => player?.id === me.value?.id),
  );
  const company = { rules, seats, yourSeat };
  const goats = outcome?.goats ?? [];
  const lost = goats.includes(sideOf(rules, yourSeat));
  const decided = lost ? table.lost : table.won;
  return (
    <li>
      <a class="row summary" href={`/matches/${match.matchId}`}>
        <span>
          <b>{tellGame(rules, settings)}</b>
          <small>
            {tellTime(match.finishedAt)}
            {match.practice && ` · ${settings.practice}`}
          </small>
          {sidesInOrder(company).map((side) => (
            <span key={side} class={`side-score side-${side}`}>
              <span>{namesOf(company, sides(rules)[side] ?? [])}</span>
              {goats.includes(side) && <Icon name="horns" />}
              <b>{match.score[side]}</b>
            </span>
          ))}
          <small class={goats.length === 0 ? "" : lost ? "goat" : "won"}>
            {goats.length > 0 ? decided : table.abandoned}
          </small>
        </span>
        <Icon name="forward" />
      </a>
    </li>
  );
}
