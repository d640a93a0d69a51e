import { Face } from "../faces/Face";
import { PairFaces } from "../faces/PairFaces";
import { Page } from "../frame/Page";
import { VARIANTS } from "../game/settings";
import type { Leader } from "../gen/kozel/v1/rating_pb";
import { pageWords, words } from "../messages/language";
import { myId } from "../net/session";
import { pairName, partnersOf, playerName } from "../players/names";
import { DeadEnd } from "../ui/DeadEnd";
import { address } from "../ui/navigation";
import { Paged } from "../ui/Paged";
import { Podium } from "../ui/Podium";
import { RankedRow } from "../ui/RankedRow";
import { Tabs } from "../ui/Tabs";
import { leaderboards, rating } from "./api";
import { filterOf, LeadersFilter, queryOf } from "./LeadersFilter";
import "../ui/RankedRow.css";
import "./LeadersPage.css";

const ON_PODIUM = 3;

export function LeadersPage({ ofPairs, variant: named }: { ofPairs: boolean; variant?: string }) {
  const { site, settings } = words();
  const { ratings: text, people } = pageWords();
  const variant = VARIANTS.find((name) => name === named) ?? "kozel";
  const board = ofPairs ? "pairs" : "players";
  const filter = filterOf(address.value);
  const query = queryOf(filter);
  const fetch = (pageToken: string): Promise<{ leaders: Leader[]; nextPageToken: string }> => {
    const request = { variant, pairs: ofPairs, pageToken };
    return query ? leaderboards.findLeaders({ ...request, ...filter }) : rating.getLeaderboard(request);
  };
  const nobody = filter.search ? text.nobodyFound : ofPairs ? text.noClubPairs : text.noClubLeaders;
  return (
    <Page title={site.leaders}>
      <h1>{site.leaders}</h1>
      <div class="stack tight">
        <Tabs
          label={site.leaders}
          links={[
            [`/leaders/pairs/${variant}${query}`, people.pairs, ofPairs],
            [`/leaders/players/${variant}${query}`, text.players, !ofPairs],
          ]}
        />
        <Tabs
          look="underlined"
          label={site.game}
          links={VARIANTS.map((name) => [
            `/leaders/${board}/${name}${query}`,
            settings.variants[name],
            name === variant,
          ])}
        />
        <LeadersFilter filter={filter} />
      </div>
      <Paged
        key={`${board} ${variant} ${query} ${filter.clubId && myId.value}`}
        fetch={fetch}
        more={text.more}
        topics={["ratings"]}
        refreshesAll
      >
        {({ leaders, nextPageToken }, first) => {
          if (first && leaders.length === 0) {
            return query ? <p role="status">{nobody}</p> : <DeadEnd>{text.noLeaders}</DeadEnd>;
          }
          return (
            <>
              <Leaders leaders={leaders} podium={filter.search ? 0 : ON_PODIUM} />
              {!nextPageToken && leaders.some((leader) => leader.rating?.provisional) && (
                <p class="hint">{text.provisionalNote}</p>
              )}
            </>
          );
        }}
      </Paged>
    </Page>
  );
}

/** The first `podium` places are drawn on a podium, and the rest as a list. */
function Leaders({ leaders, podium }: { leaders: Leader[]; podium: number }) {
  const rows = leaders.map(rowOf);
  const medallists = rows
    .filter(({ place }) => place <= podium)
    .map(({ detail, figure, note, ...row }) => ({
      ...row,
      details: (
        <>
          {detail && <small>{detail}</small>}
          <span class="leader-rating">{figure}</span>
          <small>{note}</small>
        </>
      ),
    }));
  return (
    <>
      {medallists.length > 0 && (
        <div class="slate leaders-podium">
          <Podium medallists={medallists} />
        </div>
      )}
      <ol class="ranked">
        {rows
          .filter(({ place }) => place > podium)
          .map((row) => (
            <RankedRow key={row.href} medal {...row} />
          ))}
      </ol>
    </>
  );
}

function rowOf({ rank, clubRank, who, rating }: Leader) {
  const { ratings: text } = pageWords();
  const pair = who.case === "pair" ? who.value : undefined;
  const player = who.case === "player" ? who.value : undefined;
  return {
    href: `/${who.case}s/${who.value?.id}`,
    place: clubRank || rank,
    yours: (pair?.players ?? [player]).some((one) => one?.id === myId.value),
    faces: pair ? <PairFaces pair={pair} /> : <Face player={player} />,
    name: pair ? pairName(pair) : playerName(player),
    detail: pair?.name && partnersOf(pair),
    figure: `${rating?.points}${rating?.provisional ? "?" : ""}`,
    note: clubRank ? text.sitePlace(rank) : text.matchCount(rating?.matches ?? 0),
  };
}
