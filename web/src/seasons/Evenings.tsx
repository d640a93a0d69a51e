import { type GetSeasonResponse, type SeasonEvening, SeasonEveningState } from "../gen/kozel/v1/season_pb";
import { pageWords } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { LongList } from "../ui/LongList";
import { useRequest } from "../ui/request";
import { TickBox } from "../ui/TickBox";
import { seasons } from "./api";
import { describeUnbrokenDate } from "./describe";
import "./SeasonPage.css";

const SHOWN_AT_FIRST = 32;

/** A season's evenings, the latest first. An officer unticks one to leave it out. */
export function Evenings({ page, onChange }: { page: GetSeasonResponse; onChange(): void }) {
  const { seasons: text } = pageWords();
  if (page.evenings.length === 0) return <p class="hint">{text.noEvenings}</p>;
  return (
    <LongList items={[...page.evenings].reverse()} first={SHOWN_AT_FIRST}>
      {(shown) => (
        <ul class="season-list">
          {shown.map((evening, index) => (
            <Evening key={evening.tournamentId || index} page={page} evening={evening} onChange={onChange} />
          ))}
        </ul>
      )}
    </LongList>
  );
}

function Evening({
  page,
  evening,
  onChange,
}: {
  page: GetSeasonResponse;
  evening: SeasonEvening;
  onChange(): void;
}) {
  const { seasons: text, tournaments } = pageWords();
  const { busy, fault, run } = useRequest();
  const { tournamentId, name, day, inPerson, state } = evening;
  const states: Record<string, string> = text.eveningStates;
  const note = states[SeasonEveningState[state]];
  const count = (counts: boolean) => {
    const change = { case: counts ? "putBack" : "leaveOut", value: tournamentId } as const;
    void run(() => seasons.editSeason({ seasonId: page.season?.id, change }).finally(onChange));
  };
  const Tag = tournamentId ? "a" : "div";
  return (
    <li>
      <Tag class="season-evening" href={tournamentId ? `/tournaments/${tournamentId}` : undefined}>
        <b>{name}</b>
        <small>
          {describeUnbrokenDate(day)} · {inPerson ? tournaments.inPerson : tournaments.online}
        </small>
        {note && <small class="call">{note}</small>}
      </Tag>
      {page.mayEdit && (
        <TickBox checked={state !== SeasonEveningState.LEFT_OUT} disabled={busy} onChange={count}>
          <small>{text.countsBox}</small>
        </TickBox>
      )}
      <ErrorMessage fault={fault} />
    </li>
  );
}
