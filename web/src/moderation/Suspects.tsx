import { Face } from "../faces/Face";
import type { FedWinner, Feeder, Partnership } from "../gen/kozel/v1/fair_play_pb";
import { pageWords } from "../messages/language";
import { PlayerLink } from "../players/Links";
import { playerName } from "../players/names";
import { Paged } from "../ui/Paged";
import { fairPlay } from "./api";
import { Measures, SeenButton } from "./Decision";
import { LazyFold } from "./LazyFold";
import { useReturnPoint } from "./links";
import { Bans, playersOf, StillCounting, Summary } from "./Summary";
import { VoidControls } from "./VoidControls";
import { formatDays } from "./VoidingStatus";
import "./ModerationPage.css";

// The two lists that nobody has reported: flagged partners, and accounts that keep losing. `seen` asks for those
// that a moderator has dealt with.

export function FlaggedPairs({ seen }: { seen: boolean }) {
  const { fairPlay: text, ratings } = pageWords();
  return (
    <>
      {seen ? <h2>{text.lists.seen}</h2> : <p class="hint">{text.lists.pairsHint}</p>}
      <Paged
        fetch={(pageToken) => fairPlay.listFlaggedPartners({ seen, pageToken })}
        more={ratings.more}
        topics={["reports"]}
        refreshesAll
      >
        {({ partnerships, matchesWaiting }, first) => (
          <>
            {first && <StillCounting matches={matchesWaiting} />}
            {first && partnerships.length === 0 ? (
              <p>{seen ? text.lists.noneSeen : text.lists.noPairs}</p>
            ) : (
              <ul class="rows">
                {partnerships.map((partnership) => (
                  <FlaggedPair key={idOf(partnership)} partnership={partnership} />
                ))}
              </ul>
            )}
          </>
        )}
      </Paged>
      <OtherList path="/moderation/pairs" seen={seen} />
    </>
  );
}

function idOf(partnership: Partnership): string {
  return ["pair", ...playersOf(partnership).map(({ id }) => id)].join("-");
}

function FlaggedPair({ partnership }: { partnership: Partnership }) {
  return (
    <li {...useReturnPoint(idOf(partnership))}>
      <Summary partnership={partnership} listed />
    </li>
  );
}

export function Feeders({ seen }: { seen: boolean }) {
  const { fairPlay: text, ratings } = pageWords();
  return (
    <>
      {seen ? <h2>{text.lists.seen}</h2> : <p class="hint">{text.feeding.hint}</p>}
      <Paged
        fetch={(pageToken) => fairPlay.listFeeders({ seen, pageToken })}
        more={ratings.more}
        topics={["reports"]}
        refreshesAll
      >
        {({ feeders }, first) =>
          first && feeders.length === 0 ? (
            <p>{seen ? text.lists.noneSeen : text.feeding.none}</p>
          ) : (
            feeders.map((feeder) => <FeederCard key={feeder.account?.player?.id} feeder={feeder} />)
          )
        }
      </Paged>
      <OtherList path="/moderation/feeding" seen={seen} />
    </>
  );
}

function FeederCard({ feeder }: { feeder: Feeder }) {
  const { feeding: text } = pageWords().fairPlay;
  const { account, matches, wins, winners, firstMatchAt, lastLossAt, seen } = feeder;
  const playerId = account?.player?.id ?? "";
  const suspects = [account, ...winners.map(({ winner }) => winner)];
  return (
    <article class="card stack report" {...useReturnPoint(`feeder-${playerId}`)}>
      <header>
        <Face player={account?.player} />
        <div>
          <h2>
            <PlayerLink player={account?.player} />
          </h2>
          <p class="hint">{text.record(matches, wins)}</p>
          <small>{formatDays({ firstMatchAt, lastMatchAt: lastLossAt })}</small>
        </div>
      </header>
      <h3>{text.lostTo}</h3>
      {winners.map((fed) => (
        <Winner key={fed.winner?.player?.id} fed={fed} />
      ))}
      <Bans suspects={suspects} />
      <LazyFold title={text.act}>
        <VoidControls playerId={playerId} winners={winners.flatMap(({ winner }) => winner?.player ?? [])} />
        <Measures suspects={suspects} />
      </LazyFold>
      <SeenButton seen={seen} mark={(undo) => fairPlay.markFeederSeen({ playerId, undo })} />
    </article>
  );
}

function Winner({ fed: { winner, losses, resigned, left, wins, matchIds } }: { fed: FedWinner }) {
  const { feeding: text } = pageWords().fairPlay;
  const counts = [text.against(losses, wins), resigned && text.resigned(resigned), left && text.left(left)];
  return (
    <div class="stack tight fed-winner">
      <PlayerLink player={winner?.player} face />
      <p class="hint">{counts.filter(Boolean).join(" · ")}</p>
      <small>{text.latest}</small>
      <div class="buttons wrapping">
        {matchIds.map((matchId, index) => (
          <a
            key={matchId}
            class="button square"
            href={`/matches/${matchId}`}
            aria-label={text.loss(index + 1, playerName(winner?.player))}
          >
            {index + 1}
          </a>
        ))}
      </div>
    </div>
  );
}

function OtherList({ path, seen }: { path: string; seen: boolean }) {
  const { lists: text } = pageWords().fairPlay;
  return (
    <a class="link" href={seen ? path : `${path}/seen`}>
      {seen ? text.waiting : text.seen}
    </a>
  );
}
