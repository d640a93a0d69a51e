import { timestampFromMs, timestampMs } from "@bufbuild/protobuf/wkt";
import { tellTime } from "../messages/dates";
import { pageWords } from "../messages/language";
import { tournaments } from "../net/api";
import { pageHints } from "../net/subscriptions";
import { playerName } from "../players/names";
import { Paged } from "../ui/Paged";
import { tellLine } from "./describe";
import type { Evening } from "./model";

const MINUTE_MS = 60_000;

/** All that the organisers have done, newest first. */
export function Log({ evening }: { evening: Evening }) {
  const { organising, ratings } = pageWords();
  // A phone with a stale time zone is set by hand to show the right hour, and so is an hour out.
  const outMs = Math.round(evening.aheadMs / MINUTE_MS) * MINUTE_MS;
  return (
    <Paged
      fetch={(pageToken) => tournaments.listTournamentLog({ tournamentId: evening.tournament.id, pageToken })}
      more={ratings.more}
      version={pageHints.value}
    >
      {({ lines }, first) =>
        first && lines.length === 0 ? (
          <p class="hint">{organising.log.empty}</p>
        ) : (
          <ul class="games log">
            {lines.map((line, index) => (
              <li key={index} class="game">
                <div>
                  <p>{tellLine(evening, line)}</p>
                  <small>
                    {tellTime(line.at && timestampFromMs(timestampMs(line.at) - outMs))} ·{" "}
                    {line.by ? playerName(line.by) : organising.log.byItself}
                  </small>
                </div>
              </li>
            ))}
          </ul>
        )
      }
    </Paged>
  );
}
