import { useState } from "preact/hooks";
import { pageWords, words } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { Trouble } from "../ui/ErrorMessage";
import { patiently, useRequest } from "../ui/request";
import { importList, ListPreview, type Reading } from "./ListPreview";
import type { Evening } from "./model";

const MAX_BYTES = 256 * 1024;

interface Props {
  evening: Evening;
  onClose(): void;
}

/** A list of pairs, pasted or chosen as a file, and shown as a grid before it is saved. */
export function ListDialog({ evening, onClose }: Props) {
  const { site, reasons } = words();
  const { lists: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [pasted, setPasted] = useState("");
  const [reading, setReading] = useState<Reading>();
  const [trouble, setTrouble] = useState<string>();

  const read = (source: Blob | undefined) =>
    run(async () => {
      if (!source) return;
      if (source.size > MAX_BYTES) return setTrouble(reasons.list_too_large);
      const bytes = await source.arrayBuffer().catch(() => undefined);
      setTrouble(bytes ? undefined : site.fileUnreadable);
      if (!bytes) return;
      const file = new Uint8Array(bytes);
      const first = await patiently(() => importList({ tournamentId: evening.tournament.id, file }));
      if (first.rows.length > 0) setReading(first);
      else setTrouble(text.empty);
    });

  return (
    <Dialog title={text.list} onClose={onClose}>
      {reading ? (
        <ListPreview
          evening={evening}
          first={reading}
          onBack={() => setReading(undefined)}
          onClose={onClose}
        />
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
