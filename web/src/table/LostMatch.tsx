import { useEffect } from "preact/hooks";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { WaitNoteKind } from "../gen/kozel/v1/queue_pb";
import { pageWords, words } from "../messages/language";
import { lobby, pool } from "../net/api";
import { retryBriefly } from "../net/retry";
import { goToTable } from "../seats/goToTable";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import "../ui/DeadEnd.css";

/** Says that the server has lost the table's match, or has no record of its end, and offers another. */
export function LostMatch({ table }: { table?: Table }) {
  const { site, matchmaking } = words();
  const { lostMatch: text } = pageWords().waiting;
  const { busy, fault, run } = useRequest();
  const played = table?.yourSeat !== undefined;
  useEffect(() => {
    // This page makes the note needless, unless a tournament takes the player away before they have read it.
    if (played && table.lost && !table.tournamentId)
      pool.dismissNotes({ kinds: [WaitNoteKind.MATCH_LOST] }).catch(() => undefined);
  }, [played]);
  const playAgain = () => retryBriefly(() => lobby.playAgain({ tableId: table?.id })).then(goToTable);
  return (
    <div class="dead-end" role="alert">
      <h1>{table?.lost ? text.title : text.noRecord}</h1>
      <p>
        {table?.lost ? text.ourFault : text.lateOrLost}{" "}
        {played &&
          table.lost &&
          table.tournamentId &&
          (table.arrangementId ? pageWords().arranged.arrangeAgain : text.inTournament)}
      </p>
      {table?.tournamentId ? (
        <a class="button primary" href={`/tournaments/${table.tournamentId}`}>
          {matchmaking.toTournament}
        </a>
      ) : (
        played && (
          <button type="button" class="button primary" disabled={busy} onClick={() => run(playAgain)}>
            {text.playAgain}
          </button>
        )
      )}
      <ErrorMessage fault={fault} />
      <a class="button" href="/">
        {site.toHome}
      </a>
    </div>
  );
}
