import { pageWords } from "../messages/language";
import { pairName } from "../players/names";
import { Outcome } from "./Outcome";
import { type Match, Slate } from "./Slate";
import { movedOn, nextGame } from "./tableCopy";
import type { TableSync } from "./tableSync";
import "./ClosedGame.css";

/**
 * A game that can no longer be changed from its table. The next one opens only on a tap, since whoever holds
 * this phone may now play at another table.
 */
export function ClosedGame({ sync, match }: { sync: TableSync; match: Match }) {
  const { score: text } = pageWords();
  const { game, table, draft, gone } = sync.shown;
  const [result, next] = [gone ? undefined : game?.result, nextGame(sync.shown)];
  const differs = !!draft && `${result?.score}` !== `${match.tally.standing.score}`;
  return (
    <>
      {result && (
        <Outcome names={match.names} score={result.score} winner={result.winner} look="good">
          {text.recorded}
        </Outcome>
      )}
      {gone && <p class="note">{text.gameGone}</p>}
      {result && differs && <p class="note">{text.sheetNotCounted}</p>}
      {table?.isOver ? (
        <p class="hint centred">{text.tournamentOver}</p>
      ) : (
        <p class="hint centred">{next ? text.scanYourTable : text.noNextGame}</p>
      )}
      {next && !table?.isOver && (
        <button type="button" class="button primary next-game" onClick={() => sync.change(movedOn)}>
          <span>
            {text.toNextGame}
            <small>{next.sides.map(pairName).join(" — ")}</small>
          </span>
        </button>
      )}
      {match.tally.lines.length > 0 && <Slate match={match} whole />}
    </>
  );
}
