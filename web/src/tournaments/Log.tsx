import { formatTime } from "../messages/dates";
import { pageWords } from "../messages/language";
import { tournaments } from "../net/tournamentsApi";
import { playerName } from "../players/names";
import { Paged } from "../ui/Paged";
import { describeLogLine } from "./logLine";
import type { TournamentModel } from "./model";
import "./games.css";

/** All that the organisers have done, newest first. */
export function Log({ model }: { model: TournamentModel }) {
  const { organising, ratings, score } = pageWords();

  return (
    <Paged
      fetch={(pageToken) => tournaments.listTournamentLog({ tournamentId: model.tournament.id, pageToken })}
      more={ratings.more}
      topics={["page"]}
    >
      {({ lines }, first) =>
        first && lines.length === 0 ? (
          <p class="hint">{organising.log.empty}</p>
        ) : (
          <ul class="games log">
            {lines.map((line, index) => (
              <li key={index} class="game">
                <div>
                  <p>{describeLogLine(model, line)}</p>
                  <small>
                    {formatTime(line.at)} ·{" "}
                    {line.by
                      ? playerName(line.by)
                      : line.confirmedAtTable
                        ? score.confirmedAt(line.confirmedAtTable)
                        : organising.log.noAuthor}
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
