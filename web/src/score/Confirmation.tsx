import { SheetState } from "../gen/kozel/v1/score_sheet_pb";
import { pageWords } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import type { Match } from "./Slate";
import type { TableSync } from "./tableSync";

/** A finished sheet: who has won, and whose word is awaited. */
export function Confirmation({ sync, match }: { sync: TableSync; match: Match }) {
  const { score: text, organising } = pageWords();
  const { busy, fault, run } = useRequest();
  const { game, draft } = sync.shown;
  const isOwn = !!draft || game?.keptByYou;
  const isDisputed = !draft && game?.sheet?.state === SheetState.DISPUTED;
  const winner = match.names[1 - (match.tally.goats[0] ?? 0)] ?? "";
  const answer = (agree: boolean) => run(() => sync.answer(agree));
  return (
    <section class="stack tight">
      <div class={isDisputed ? "note bad" : "note"} role="status">
        <h2>{organising.wins(winner)}</h2>
        <p>{isDisputed ? text.disputed : draft ? text.notSentYet : isOwn ? text.awaited : text.isItRight}</p>
      </div>
      <ErrorMessage fault={fault} />
      {!isOwn && (
        <div class="buttons">
          {!isDisputed && (
            <button type="button" class="button" disabled={busy} onClick={() => answer(false)}>
              {text.dispute}
            </button>
          )}
          <button type="button" class="button primary large" disabled={busy} onClick={() => answer(true)}>
            {text.confirm}
          </button>
        </div>
      )}
    </section>
  );
}
