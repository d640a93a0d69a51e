import { useState } from "preact/hooks";
import { type Club, Role } from "../gen/kozel/v1/club_pb";
import { SeasonState } from "../gen/kozel/v1/season_pb";
import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { seasons } from "./api";
import { NewSeason } from "./SeasonForm";
import { SeasonRows } from "./SeasonRows";

const POLL_MS = 60_000;
const MOST_SHOWN = 2;

/** On a club's page: the season that is on, or else the latest. The others are reached from its page. */
export function ClubSeason({ club }: { club: Club }) {
  const { seasons: text } = pageWords();
  const [starting, setStarting] = useState(false);
  const { value } = useResource(() => seasons.listSeasons({ clubId: club.id }), [club.id], {
    pollMs: POLL_MS,
  });
  const officer = club.yourRole >= Role.OFFICER;
  if (!value || (value.seasons.length === 0 && !officer)) return null;
  const [latest] = value.seasons;
  const on = value.seasons.filter(
    ({ state }) => state === SeasonState.RUNNING || state === SeasonState.CLOSING,
  );
  const allOver = value.seasons.every(({ state }) => state === SeasonState.FINISHED);
  return (
    <section class="stack tight">
      <h2>{text.season}</h2>
      {latest ? (
        <SeasonRows list={(on.length > 0 ? on : value.seasons).slice(0, MOST_SHOWN)} />
      ) : (
        <p class="hint">{text.pitch}</p>
      )}
      {officer && allOver && (
        <button type="button" class="button" onClick={() => setStarting(true)}>
          {latest ? text.startNext : text.start}
        </button>
      )}
      {starting && <NewSeason clubId={club.id} last={latest?.settings} onClose={() => setStarting(false)} />}
    </section>
  );
}
