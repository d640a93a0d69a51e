import { useState } from "preact/hooks";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { Tally } from "../lobby/Tally";
import { RatingChanges } from "../match/RatingChanges";
import { words } from "../messages/language";
import { archive, lobby } from "../net/api";
import { type Loaded, useResource } from "../net/resource";
import { isTransient, retryBriefly, sleep } from "../net/retry";
import { goToTable } from "../seats/goToTable";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { ARCHIVE_TRIES } from "./tableSession";
import "./AfterMatch.css";

/** Asked any sooner, the archive seldom has the match. */
const ARCHIVING_MS = 600;

/** Shows the ratings and the tally after a match, and the buttons for what to do next. */
export function AfterMatch({ view, finished }: { view: TableView; finished: Loaded<Table> }) {
  const { site, table, matchmaking } = words();
  const { busy, fault, run } = useRequest();
  const played = view.yourSeat !== undefined;
  const worthReview = played && !!view.rounds[0]?.showdown?.line;
  const tableGone = !!finished.fault && !isTransient(finished.fault);
  const tournamentId = view.tournamentId || finished.value?.tournamentId;
  const playAgain = () => retryBriefly(() => lobby.playAgain({ tableId: view.tableId })).then(goToTable);
  return (
    <div class="after-match">
      <div class="match-effects">
        {played && view.rated && <MyRating view={view} />}
        {finished.value && !view.practice && !tournamentId && <Tally table={finished.value} />}
        {finished.value?.nextTableId && (
          <p class="note" role="status">
            {matchmaking.nextTableOpen}
          </p>
        )}
        <ErrorMessage fault={fault ?? (tableGone ? undefined : finished.fault)} />
      </div>
      <div class="buttons">
        <a class="button" href={`/matches/${view.tableId}${worthReview ? "/review" : ""}`}>
          {worthReview ? site.review : site.replay}
        </a>
        {tournamentId ? (
          <a class="button primary" href={`/tournaments/${tournamentId}`}>
            {matchmaking.toTournament}
          </a>
        ) : (
          <a class="button" href="/">
            {table.anotherGame}
          </a>
        )}
        {played && !tableGone && !tournamentId && (
          <button
            type="button"
            class="button primary"
            disabled={busy || !finished.value}
            onClick={() => run(playAgain)}
          >
            {matchmaking.oneMore}
          </button>
        )}
      </div>
    </div>
  );
}

function MyRating({ view }: { view: TableView }) {
  const { matchmaking } = words();
  const [late, setLate] = useState(false);
  const { value: match } = useResource(
    () => sleep(ARCHIVING_MS).then(() => archive.getMatch({ matchId: view.tableId, withoutView: true })),
    [view.tableId],
    {
      retryIf: (fault, failures) => {
        setLate(failures + 1 >= ARCHIVE_TRIES);
        return isTransient(fault) || fault.code === ErrorCode.NOT_FOUND;
      },
    },
  );
  const seat = view.seats[view.yourSeat ?? 0];
  const subjects: [string | undefined, string][] = [
    [seat?.player?.id, matchmaking.yourRating],
    [seat?.pair?.id, matchmaking.pairRating],
  ];
  return (
    <div aria-live="polite">
      {match ? (
        <RatingChanges changes={match.ratingChanges} subjects={subjects} />
      ) : (
        <p class="hint">{late ? matchmaking.ratingLate : matchmaking.ratingComing}</p>
      )}
    </div>
  );
}
