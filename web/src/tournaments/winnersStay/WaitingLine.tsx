import { useState } from "preact/hooks";
import { LongList } from "../../ui/LongList";
import { describeInFull, describePlayers } from "../describe";
import { AddEntryDialog, EntryDialog } from "../EntryDialog";
import { EntryRow } from "../EntryRow";
import type { TournamentModel } from "../model";
import { waitingIn } from "./line";
import "../games.css";
import "./LineTables.css";

const ROWS_AT_FIRST = 16;

/** Who waits for a table, in order. */
export function WaitingLine({ model }: { model: TournamentModel }) {
  const { winnersStay: text, tournaments, organising } = model.words;
  const [shown, setShown] = useState<"add" | number>();
  const close = () => setShown(undefined);
  const chosen = typeof shown === "number" && model.entry(shown);
  const rows = waitingIn(model.tournament).flatMap((number) => model.entry(number) ?? []);
  return (
    <section class="stack tight">
      <header class="line-head">
        <h2>{text.line}</h2>
        {model.isOrganiser && (
          <button type="button" class="link" onClick={() => setShown("add")}>
            {organising.add}
          </button>
        )}
      </header>
      {rows.length === 0 && <p class="hint">{text.nobodyWaits}</p>}
      <LongList
        items={rows}
        first={ROWS_AT_FIRST}
        search={[tournaments.findPair, ({ pair }) => describeInFull(pair)]}
        keep={({ number }) => number === model.own?.number}
      >
        {(listed) => (
          <ol class="games printed-two-up" aria-label={text.line}>
            {listed.map((entry) => (
              <EntryRow
                key={entry.number}
                model={model}
                entry={entry}
                place={rows.indexOf(entry) + 1}
                detail={describePlayers(entry.pair)}
                onEdit={model.isOrganiser ? () => setShown(entry.number) : undefined}
              />
            ))}
          </ol>
        )}
      </LongList>
      {shown === "add" && <AddEntryDialog model={model} onClose={close} />}
      {chosen && <EntryDialog model={model} entry={chosen} onClose={close} />}
    </section>
  );
}
