import type { TournamentSettings, TournamentSummary } from "../gen/kozel/v1/tournament_pb";
import { TournamentState } from "../gen/kozel/v1/tournament_pb";
import { describeDate } from "../messages/dates";
import { pageWords } from "../messages/language";
import { Cup } from "../ui/Cup";
import { dateOf, describeFormat, describeStart } from "./describe";
import { wordsFor } from "./wording";
import "../ui/directory.css";

export function Summaries({ list }: { list: TournamentSummary[] }) {
  const { tournaments: text } = pageWords();
  const states: Record<string, string> = text.states;
  return (
    <ul class="directory">
      {list.map(({ id, state, pairCount, ...summary }) => {
        const settings = summary.settings as TournamentSettings;
        const current = state <= TournamentState.RUNNING;
        return (
          <li key={id}>
            <a href={`/tournaments/${id}`} data-past={!current || undefined}>
              <Cup />
              <span>
                <b>{settings.name}</b>
                <small class={current ? "call" : undefined}>
                  {states[TournamentState[state]]} ·{" "}
                  {wordsFor(settings.partners > 0).tournaments.pairCount(pairCount)}
                </small>
                <small>{describeFormat(settings)}</small>
                <small>
                  {(state === TournamentState.ENTERING && describeStart(settings)) ||
                    describeDate(dateOf(summary))}
                </small>
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
