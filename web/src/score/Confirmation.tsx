import { SheetState } from "../gen/kozel/v1/score_sheet_pb";
import { pageWords } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { Outcome } from "./Outcome";
import type { Match } from "./Slate";
import type { TableSync } from "./tableSync";

/** A finished sheet: who has won, and who has yet to confirm it. */
export function Confirmation({ sync, match }: { sync: TableSync; match: Match }) {
  const { score: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const { game, draft } = sync.shown;
  const isOwn = !!draft || game?.keptByYou;
  const isDisputed = !draft && game?.sheet?.state === SheetState.DISPUTED;
  const {
    goats: [goat = 0],
    standing,
  } = match.tally;
  const answer = (agree: boolean) => run(() => sync.answer(agree));
  return (
    <section class="stack tight">
      <Outcome
        names={match.names}
        score={standing.score}
        winner={1 - goat}
        look={isDisputed ? "bad" : undefined}
      >
        {isDisputed ? text.disputed : draft ? text.notSentYet : isOwn ? text.awaited : text.isItRight}
      </Outcome>
      <ErrorMessage fault={fault} />
      {!isOwn && (
        <div class="buttons">
          <button type="button" class="button" disabled={busy || isDisputed} onClick={() => answer(false)}>
            {text.dispute}
          </button>
          <button
            type="button"
            class={isDisputed ? "button" : "button primary large"}
            disabled={busy}
            onClick={() => answer(true)}
          >
            {text.confirm}
          </button>
        </div>
      )}
    </section>
  );
}
