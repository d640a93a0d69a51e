import { useState } from "preact/hooks";
import { type ListRow, RowFault } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { tournaments } from "../net/api";
import { once, useRequest } from "../net/request";
import { Dialog } from "../site/Dialog";
import { Form } from "../site/Form";
import { TickBox } from "../site/TickBox";
import { Trouble } from "../site/Trouble";
import type { Evening } from "./event";
import { tellPair, tellPlayers } from "./telling";

const MAX_BYTES = 256 * 1024;
const HOPELESS = [RowFault.NO_NAME, RowFault.TOO_LONG];

interface Props {
  evening: Evening;
  onClose(): void;
}

interface Reading {
  file: Uint8Array;
  rows: ListRow[];
}

/** A list of pairs, pasted or chosen as a file, and shown row by row before it is saved. */
export function ListDialog({ evening, onClose }: Props) {
  const { site } = words();
  const { lists: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [pasted, setPasted] = useState("");
  const [reading, setReading] = useState<Reading>();
  const [trouble, setTrouble] = useState<string>();

  const read = (source: Blob | undefined) =>
    run(async () => {
      if (!source) return;
      if (source.size > MAX_BYTES) return setTrouble(text.listTooLarge);
      const bytes = await source.arrayBuffer().catch(() => undefined);
      setTrouble(bytes ? undefined : site.fileUnreadable);
      if (!bytes) return;
      const file = new Uint8Array(bytes);
      const { rows } = await tournaments.importEntries({ tournamentId: evening.tournament.id, file });
      setReading({ file, rows });
    });

  return (
    <Dialog title={text.list} onClose={onClose}>
      {reading ? (
        <Preview evening={evening} reading={reading} onBack={() => setReading(undefined)} onClose={onClose} />
      ) : (
        <>
          <label class="field">
            {text.pasteHere}
            <textarea
              rows={6}
              placeholder={text.listExample}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
          </label>
          {trouble && (
            <p class="note bad" role="alert">
              {trouble}
            </p>
          )}
          <Trouble fault={fault} />
          <button
            type="button"
            class="button primary"
            disabled={busy || !pasted.trim()}
            onClick={() => read(new Blob([pasted]))}
          >
            {text.preview}
          </button>
          <label class="button file-button">
            {text.chooseList}
            <input
              type="file"
              onChange={({ currentTarget: input }) => {
                void read(input.files?.[0]);
                // Or the same file, mended and chosen again, would be no change.
                input.value = "";
              }}
            />
          </label>
        </>
      )}
    </Dialog>
  );
}

function Preview({
  evening,
  reading: { file, rows },
  onBack,
  onClose,
}: Props & { reading: Reading; onBack(): void }) {
  const { lists: text } = pageWords();
  const [taken, setTaken] = useState(rows.filter(({ fault }) => !fault).map(({ row }) => row));
  const faults: Record<string, string> = text.rowFaults;
  const save = async () => {
    const leaveRows = rows.map(({ row }) => row).filter((row) => !taken.includes(row));
    const request = { tournamentId: evening.tournament.id, file, save: true, takeRows: taken, leaveRows };
    await once(tournaments.importEntries, request).finally(evening.refresh);
    onClose();
  };
  return (
    <>
      <Form
        action={text.saveList(taken.length)}
        disabled={taken.length === 0}
        rewording={{ TOO_LATE: pageWords().tournaments.tooLateToEnter }}
        onSubmit={save}
      >
        <p class="hint">{text.notSavedYet}</p>
        {rows.some(({ fault }) => fault === RowFault.LOST_LETTERS) && <p class="note">{text.lostLetters}</p>}
        <div class="list-rows">
          {rows.map(({ row, pair, fault, text: cells }) => (
            <TickBox
              key={row}
              checked={taken.includes(row)}
              disabled={HOPELESS.includes(fault)}
              onChange={(on) => setTaken(on ? [...taken, row] : taken.filter((other) => other !== row))}
            >
              <span>
                {tellPair(pair) || cells}
                <small>{tellPlayers(pair)}</small>
                {fault > 0 && (
                  <small class="goat">
                    {text.row(row)}: {faults[RowFault[fault]]}
                  </small>
                )}
              </span>
            </TickBox>
          ))}
        </div>
      </Form>
      <button type="button" class="button" onClick={onBack}>
        {text.anotherList}
      </button>
    </>
  );
}
