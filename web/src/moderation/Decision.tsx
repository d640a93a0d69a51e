import type { SeenMark, Suspect } from "../gen/kozel/v1/fair_play_pb";
import { formatTime } from "../messages/dates";
import { pageWords } from "../messages/language";
import { invalidate } from "../net/topics";
import { playerName, signedName } from "../players/names";
import { SanctionControls } from "../sanctions/SanctionControls";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { useRequest } from "../ui/request";

/** Muting and banning, for each of those who still have an account. */
export function Measures({ suspects }: { suspects: readonly (Suspect | undefined)[] }) {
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
  const { busy, fault, run } = useRequest();
  const toggle = () => run(() => mark(!!seen).finally(() => invalidate("reports")));
  return (
    <>
      {seen && <p class="hint">{text.seenBy(playerName(seen.moderator), formatTime(seen.at))}</p>}
      <ErrorMessage fault={fault} />
      <button type="button" class="button" disabled={busy} onClick={toggle}>
        {seen ? text.unmark : text.markSeen}
      </button>
    </>
  );
}
