import type { TournamentSettings, TournamentSummary } from "../gen/kozel/v1/tournament_pb";
import { TournamentState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { LinkRow } from "../ui/LinkRow";
import { describeFormat, describeStart } from "./describe";

export function Summaries({ list }: { list: TournamentSummary[] }) {
  const { tournaments: text } = pageWords();
  const states: Record<string, string> = text.states;
  return (
    <ul class="menu-list">
      {list.map(({ id, state, pairCount, ...summary }) => {
        const settings = summary.settings as TournamentSettings;
        return (
          <LinkRow key={id} href={`/tournaments/${id}`}>
            <b>{settings.name}</b>
            <small>{describeFormat(settings)}</small>
            <small>{describeStart(settings)}</small>
            <small class={state <= TournamentState.RUNNING ? "call" : undefined}>
              {states[TournamentState[state]]} · {text.pairCount(pairCount)}
            </small>
          </LinkRow>
        );
      })}
    </ul>
  );
}
