import { useState } from "preact/hooks";
import { isInPlay } from "../game/seating";
import { Ending, type TableView } from "../gen/kozel/v1/table_pb";
import { pageWords } from "../messages/language";
import { lobby } from "../net/api";
import { inbox } from "../net/inbox";
import { withRequestId } from "../net/requestId";
import { asGuest, me, siteInfo } from "../net/session";
import { NameField, typedName } from "../players/NameField";
import { goToTable } from "../seats/goToTable";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";

interface Props {
  /** A match of the archive. */
  view: TableView;
  /** From 1. */
  round: number;
  /** How many of the round's moves have been made. */
  moves: number;
  seat: number;
}

/** Starts a practice match from this position. A visitor is first asked for a name. */
export function PlayOn({ view, round, moves, seat }: Props) {
  const { playOn: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [askingName, setAskingName] = useState(false);
  if (!siteInfo.value?.practiceTables || !canPlayOn(view, round, moves)) return null;

  // Only a match that the reader has been told of is ended. For any other, the server refuses.
  const practice = inbox.value.tables.find((table) => table.practice && isInPlay(table));
  const request = { matchId: view.tableId, round, moves, seat, replacesTableId: practice?.id };
  const start = () =>
    run(() => asGuest(typedName.value, () => withRequestId(lobby.playOn, request)).then(goToTable));
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void start();
  };
  const error = <ErrorMessage fault={fault} errorTexts={{ NOT_FOUND: text.matchGone }} />;

  return (
    <div class="stack tight">
      <button
        type="button"
        class="button"
        disabled={busy}
        onClick={() => (me.value ? start() : setAskingName(true))}
      >
        {text.button}
      </button>
      {practice && <p class="hint">{text.endsPractice}</p>}
      {askingName ? (
        <Dialog title={text.button} onClose={() => setAskingName(false)}>
          <form class="stack" onSubmit={submit}>
            <p>{text.about}</p>
            <NameField />
            {error}
            <button type="submit" class="button primary" disabled={busy}>
              {text.play}
            </button>
          </form>
        </Dialog>
      ) : (
        error
      )}
    </div>
  );
}

/** An uploaded file has no id, and the last move of a match that was played out leaves nothing to play. */
function canPlayOn({ tableId, rounds, outcome }: TableView, round: number, moves: number): boolean {
  const made = rounds[round - 1]?.moves.length;
  const isDecided = outcome?.ending === Ending.PLAYED_OUT && round === rounds.length && moves === made;
  return !!tableId && made !== undefined && !isDecided;
}
