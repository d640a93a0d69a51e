import { PairFaces } from "../faces/PairFaces";
import type { Partnership, Suspect } from "../gen/kozel/v1/fair_play_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords, words } from "../messages/language";
import { formatNumber } from "../messages/numbers";
import { signedName } from "../players/names";
import { describeSanctionEnd } from "../sanctions/describe";
import { Icon } from "../ui/Icon";
import { evidenceLink } from "./links";
import { oneIn, verdictOf } from "./verdict";
import "./Summary.css";

export function playersOf({ partners }: Partnership): Player[] {
  return partners.flatMap(({ player }) => player ?? []);
}

export function namesOf(partnership: Partnership): string {
  return playersOf(partnership).map(signedName).join(words().table.and);
}

/** Among how many honest pairs at most one gets such a record, where that is worth saying. */
export function oddsOf(partnership: Partnership): string | undefined {
  if (!["flagged", "unusual"].includes(verdictOf(partnership))) return undefined;
  return formatNumber(oneIn(partnership.flagged ? partnership.lowestP : partnership.p));
}

/** What the test says of two partners, as a link to their evidence. In a list, it has their faces. */
export function Summary({ partnership, listed }: { partnership: Partnership; listed?: boolean }) {
  const { fairPlay: text } = pageWords();
  const players = playersOf(partnership);
  const verdict = verdictOf(partnership);
  const odds = oddsOf(partnership);
  return (
    <a class={listed ? "row" : "row inset-row"} href={evidenceLink(players.map(({ id }) => id))}>
      {listed && (
        <div class="row-picture">
          <PairFaces pair={{ players }} />
        </div>
      )}
      <span class="partnership">
        {!listed && <b data-verdict={verdict}>{text.verdicts[verdict]}</b>}
        {listed && <b>{namesOf(partnership)}</b>}
        {odds && <span>{text.briefOdds(odds)}</span>}
        {partnership.returned && <span>{text.decide.returned}</span>}
        <Bans suspects={partnership.partners} />
        <small>
          {[!listed && namesOf(partnership), partnership.matches && text.ratedMatches(partnership.matches)]
            .filter(Boolean)
            .join(" · ")}
        </small>
      </span>
      <Icon name="forward" />
    </a>
  );
}

/** Names those who are banned now, so that nobody is dealt with twice. */
export function Bans({ suspects }: { suspects: readonly (Suspect | undefined)[] }) {
  const { inForce } = pageWords().moderation;
  return suspects.map((suspect) => {
    const until = suspect?.status?.bannedUntil;
    return (
      until && (
        <small key={suspect.player?.id}>
          {signedName(suspect.player)} · {inForce.BAN(describeSanctionEnd(until))}
        </small>
      )
    );
  });
}

export function StillCounting({ matches }: { matches: number }) {
  return matches > 0 ? <p class="note">{pageWords().fairPlay.waiting(matches)}</p> : null;
}
