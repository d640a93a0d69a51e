import { useState } from "preact/hooks";
import { words } from "../messages/language";
import { retryBriefly } from "../net/retry";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { ListPreview } from "./ListPreview";
import type { TournamentModel } from "./model";
import { importList, type ParsedList } from "./parsedList";
import "./ListDialog.css";

const MAX_BYTES = 256 * 1024;

interface Props {
  model: TournamentModel;
  onClose(): void;
}

/** A list of pairs, pasted or chosen as a file, and shown as a grid before it is saved. */
export function ListDialog({ model, onClose }: Props) {
  const { site, reasons } = words();
  const { lists: text } = model.words;
  const { busy, fault, run } = useRequest();
  const [pasted, setPasted] = useState("");
  const [parsed, setParsed] = useState<ParsedList>();
  // The same list read as pairs, while it is offered as people.
  const [asPairs, setAsPairs] = useState<ParsedList>();
  const [problem, setProblem] = useState<string>();

  const read = (source: Blob | undefined) =>
    run(async () => {
      if (!source) return;
      if (source.size > MAX_BYTES) return setProblem(reasons.list_too_large);
      const bytes = await source.arrayBuffer().catch(() => undefined);
      setProblem(bytes ? undefined : site.fileUnreadable);
      if (!bytes) return;
      const file = new Uint8Array(bytes);
      const request = { tournamentId: model.tournament.id, file };
      const first = await retryBriefly(() => importList(request));
      if (first.rows.length === 0) return setProblem(text.empty);
      const offersDraw = first.hasSingleNames && !model.solo;
      setParsed(
        offersDraw ? await retryBriefly(() => importList({ ...request, drawPartners: true })) : first,
      );
      setAsPairs(first);
    });

  return (
    <Dialog title={text.list} onClose={onClose}>
      {parsed ? (
        <ListPreview
          key={parsed.drawPartners}
          model={model}
          first={parsed}
          onArePairs={() => setParsed(asPairs)}
          onBack={() => setParsed(undefined)}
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
          {problem && (
            <p class="note bad" role="alert">
              {problem}
            </p>
          )}
          <ErrorMessage fault={fault} />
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
                // Otherwise the same file, corrected and chosen again, would fire no change event.
                input.value = "";
              }}
            />
          </label>
        </>
      )}
    </Dialog>
  );
}
