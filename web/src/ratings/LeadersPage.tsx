import { Page } from "../frame/Page";
import { VARIANTS } from "../game/settings";
import type { Leader } from "../gen/kozel/v1/rating_pb";
import { pageWords, words } from "../messages/language";
import { myId } from "../net/session";
import { pairName, partnersOf, playerName } from "../players/names";
import { DeadEnd } from "../ui/DeadEnd";
import { Paged } from "../ui/Paged";
import { Tabs } from "../ui/Tabs";
import { rating } from "./api";
import "./LeadersPage.css";

export function LeadersPage({ ofPairs, variant: named }: { ofPairs: boolean; variant?: string }) {
  const { site, settings } = words();
  const { ratings: text, people } = pageWords();
  const variant = VARIANTS.find((name) => name === named) ?? "kozel";
  const board = ofPairs ? "pairs" : "players";
  return (
    <Page title={site.leaders}>
      <h1>{site.leaders}</h1>
      <div class="stack tight">
        <Tabs
          label={site.leaders}
          links={[
            [`/leaders/pairs/${variant}`, people.pairs, ofPairs],
            [`/leaders/players/${variant}`, text.players, !ofPairs],
          ]}
        />
        <Tabs
          label={site.game}
          links={VARIANTS.map((name) => [
            `/leaders/${board}/${name}`,
            settings.variants[name],
            name === variant,
          ])}
        />
      </div>
      <Paged
        key={board + variant}
        fetch={(pageToken) => rating.getLeaderboard({ variant, pairs: ofPairs, pageToken })}
        more={text.more}
      >
        {({ leaders, nextPageToken }, first) =>
          first && leaders.length === 0 ? (
            <DeadEnd>{text.noLeaders}</DeadEnd>
          ) : (
            <>
              <ol class="menu-list leaders">
                {leaders.map((leader) => (
                  <Place key={leader.who.value?.id} leader={leader} />
                ))}
              </ol>
              {!nextPageToken && leaders.some((leader) => leader.rating?.provisional) && (
                <p class="hint">{text.provisionalNote}</p>
              )}
            </>
          )
        }
      </Paged>
    </Page>
  );
}

function Place({ leader: { rank, who, rating } }: { leader: Leader }) {
  const { ratings: text } = pageWords();
  const players = who.case === "pair" ? who.value.players : [who.value];
  return (
    <li class={players.some((player) => player?.id === myId.value) ? "yours" : undefined}>
      <a href={`/${who.case}s/${who.value?.id}`}>
        <small class="rank">{rank}</small>
        <span>
          <b>{who.case === "pair" ? pairName(who.value) : playerName(who.value)}</b>
          {who.case === "pair" && who.value.name && <small>{partnersOf(who.value)}</small>}
        </span>
        <span class="points">
          <b title={rating?.provisional ? text.provisional : undefined}>
            {rating?.points}
            {rating?.provisional && "?"}
          </b>
          <small>{text.matchCount(rating?.matches ?? 0)}</small>
        </span>
      </a>
    </li>
  );
}
