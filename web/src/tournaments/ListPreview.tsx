import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ListColumn } from "../gen/kozel/v1/entry_list_pb";
import { type ListRow, RowFault } from "../gen/kozel/v1/tournament_pb";
import { withRequestId } from "../net/requestId";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Form } from "../ui/Form";
import { ListTable } from "./ListTable";
import type { TournamentModel } from "./model";
import type { ParsedList } from "./parsedList";
import { importList, useParsedList } from "./parsedList";
import { becomesSolo, suitsPeopleAlone } from "./solo";
import { wordsFor } from "./wording";
import "./ListPreview.css";

interface Props {
  model: TournamentModel;
  first: ParsedList;
  onArePairs(): void;
  onBack(): void;
  onClose(): void;
}

/** The list's cells, what the server reads in them, and the button that saves it. */
export function ListPreview({ model, first, onArePairs, onBack, onClose }: Props) {
  const { drawPartners } = first;
  const arePeople = model.solo || drawPartners;
  const { lists: text, tournaments: general, solo } = wordsFor(arePeople);
  const [grid, setGrid] = useState(first.grid);
  const { parsed, isStale, fault } = useParsedList(model, grid, first);
  // A tick accepts one fault of a row. It lapses if the row gets another, as when a deputy adds the same
  // pair.
  const [choices, setChoices] = useState<Record<number, RowFault | "left out">>({});
  const isTicked = ({ row, pair, fault }: ListRow) =>
    fault ? choices[row] === fault && pair !== undefined : choices[row] !== "left out";
  const tick = (rows: ListRow[], on: boolean) =>
    setChoices({
      ...choices,
      ...Object.fromEntries(rows.map(({ row, fault }) => [row, on ? fault : "left out"])),
    });

  const box = useRef<HTMLDivElement>(null);
  const firstUsedColumn = useRef<HTMLTableCellElement>(null);
  useLayoutEffect(() => {
    // A list from an online form begins with columns of times and addresses, which are skipped.
    const used = firstUsedColumn.current;
    box.current?.scrollTo((used?.offsetLeft ?? 0) - 14, 0);
  }, []);

  const ticked = parsed.rows.filter(isTicked);
  const marked = parsed.rows.filter((row) => row.fault && row.fault !== RowFault.TITLE && !isTicked(row));
  const doubtful = marked.filter(({ fault }) => fault === RowFault.DOUBTFUL);
  const areAllMarked = parsed.rows.every(({ fault }) => fault);
  const tickDoubtful = doubtful.length > 1 && (
    <button type="button" class="button" onClick={() => tick(doubtful, true)}>
      {text.tickMarked(doubtful.length)}
    </button>
  );
  const count = arePeople ? ticked.flatMap(({ pair }) => pair?.players ?? []).length : ticked.length;
  const makesPairs = drawPartners && !becomesSolo(model.tournament, count);
  const isOdd = makesPairs && count % 2 === 1;
  const waiting = drawPartners
    ? makesPairs && 2 * wouldWait(model, Math.floor(count / 2))
    : wouldWait(model, count);
  const action = (drawPartners ? solo.list.drawPartners : text.saveList)(count);
  const save = async () => {
    await withRequestId(importList, {
      tournamentId: model.tournament.id,
      grid,
      save: true,
      drawPartners,
      takeRows: ticked.filter(({ fault }) => fault).map(({ row }) => row),
      leaveRows: parsed.rows.filter((row) => !isTicked(row)).map(({ row }) => row),
    }).finally(model.refresh);
    onClose();
  };
  return (
    <div class="list-preview">
      <div class="list-grid" ref={box}>
        <div>
          <div class="stack list-notes">
            {drawPartners && (
              <div class="note">
                <p>
                  {solo.list.lookAlone}{" "}
                  {!makesPairs && !suitsPeopleAlone(model.settings.format) && solo.list.changesFormat}
                </p>
                <button type="button" class="link" onClick={onArePairs}>
                  {solo.list.arePairs}
                </button>
              </div>
            )}
            <p class="hint">{text.notSavedYet}</p>
            {grid.sheet && <p class="note">{text.onlySheet(grid.sheet)}</p>}
            {parsed.rows.some(({ fault }) => fault === RowFault.LOST_LETTERS) && (
              <p class="note">{text.lostLetters}</p>
            )}
            {!arePeople && `${grid.columns}` === `${ListColumn.PAIR_NAME}` && (
              <p class="note">{text.onlyNames}</p>
            )}
            {areAllMarked && tickDoubtful}
          </div>
          <ListTable
            arePeople={arePeople}
            grid={grid}
            parsed={parsed}
            isTicked={isTicked}
            onTick={(row, on) => tick([row], on)}
            onEdit={setGrid}
            firstUsedColumnRef={firstUsedColumn}
          />
          <div class="stack list-notes">
            {!areAllMarked && tickDoubtful}
            <button type="button" class="button" onClick={onBack}>
              {text.anotherList}
            </button>
          </div>
        </div>
      </div>
      <Form
        action={isStale && !fault ? text.rereading : action}
        disabled={isStale || count === 0 || isOdd}
        errorTexts={{ TOO_LATE: general.tooLateToEnter }}
        onSubmit={save}
      >
        <ErrorMessage fault={fault} />
        <p role="status">
          {marked.length > 0 && <span>{text.marked(marked.length)}</span>}
          {!!waiting && <b>{text.waiting(waiting)}</b>}
          {isOdd && <b>{solo.list.needsEven}</b>}
        </p>
      </Form>
    </div>
  );
}

/** Counts the pairs that would go on the waiting list. After the start, a list is admitted past the limit. */
function wouldWait({ started, settings, playing }: TournamentModel, count: number): number {
  return started ? 0 : Math.max(0, count - Math.max(0, settings.maxPairs - playing.length));
}
