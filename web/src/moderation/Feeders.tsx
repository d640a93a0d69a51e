import { Face } from "../faces/Face";
import type { FedWinner, Feeder } from "../gen/kozel/v1/fair_play_pb";
import { pageWords } from "../messages/language";
import { PlayerLink } from "../players/Links";
import { playerName } from "../players/names";
import { Fold } from "../ui/Fold";
import { Paged } from "../ui/Paged";
import { fairPlay } from "./api";
import { OtherList, SeenButton, SuspectSanctions } from "./Decision";
import { useReturnPoint } from "./links";
import { Bans } from "./Summary";
import { VoidControls } from "./VoidControls";
import { formatDays } from "./VoidingStatus";
import "./ModerationPage.css";

/**
 * The accounts that keep losing to the same people. `seen` asks for those that a moderator has dealt with.
 */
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
      <Fold title={text.act} lazy>
        <div class="stack">
          {" "}
          <VoidControls playerId={playerId} winners={winners.flatMap(({ winner }) => winner?.player ?? [])} />
          <SuspectSanctions suspects={suspects} />
        </div>
      </Fold>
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
