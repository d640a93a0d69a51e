import type { Partnership } from "../gen/kozel/v1/fair_play_pb";
import { pageWords } from "../messages/language";
import { Paged } from "../ui/Paged";
import { fairPlay } from "./api";
import { OtherList } from "./Decision";
import { useReturnPoint } from "./links";
import { playersOf, StillCounting, Summary } from "./Summary";

/** The partners whom the test has flagged. `seen` asks for those that a moderator has dealt with. */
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
