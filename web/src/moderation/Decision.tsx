import type { SeenMark, Suspect } from "../gen/kozel/v1/fair_play_pb";
import { formatTime } from "../messages/dates";
import { pageWords } from "../messages/language";
import { invalidate } from "../net/topics";
import { playerName, signedName } from "../players/names";
import { SanctionControls } from "../sanctions/SanctionControls";
import { Fold } from "../ui/Fold";
import { RequestButton } from "../ui/RequestButton";

/** Muting and banning, for each of those who still have an account. */
export function SuspectSanctions({ suspects }: { suspects: readonly (Suspect | undefined)[] }) {
  const { decide: text } = pageWords().fairPlay;
  return suspects.map(
    (suspect) =>
      suspect?.player?.name && (
        <Fold key={suspect.player.id} title={text.measures(signedName(suspect.player))}>
          <div class="stack">
            <SanctionControls
              whom={{ case: "playerId", value: suspect.player.id }}
              name={signedName(suspect.player)}
              status={suspect.status}
              only={["MUTE", "BAN"]}
            />
          </div>
        </Fold>
      ),
  );
}

/** Moves a case to the list of those that are dealt with, or back. */
export function SeenButton({ seen, mark }: { seen?: SeenMark; mark(undo: boolean): Promise<unknown> }) {
  const { decide: text } = pageWords().fairPlay;

  const toggle = () => mark(!!seen).finally(() => invalidate("reports"));
  return (
    <>
      {seen && <p class="hint">{text.seenBy(playerName(seen.moderator), formatTime(seen.at))}</p>}
      <RequestButton request={toggle}>{seen ? text.unmark : text.markSeen}</RequestButton>
    </>
  );
}

/** The link between the cases that wait and those that are dealt with. */
export function OtherList({ path, seen }: { path: string; seen: boolean }) {
  const { lists: text } = pageWords().fairPlay;
  return (
    <a class="link" href={seen ? path : `${path}/seen`}>
      {seen ? text.waiting : text.seen}
    </a>
  );
}
