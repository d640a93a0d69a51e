import type { MessageInitShape } from "@bufbuild/protobuf";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ListColumn, type ListGrid } from "../gen/kozel/v1/entry_list_pb";
import {
  EntryState,
  type ImportEntriesRequestSchema,
  type ListRow,
  RowFault,
} from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { type Fault, insist, tournaments, willPass } from "../net/api";
import { Trouble } from "../ui/ErrorMessage";
import { Form } from "../ui/Form";
import { once } from "../ui/request";
import { ListTable } from "./ListTable";
import type { Evening } from "./model";

const TYPING_PAUSE_MS = 600;

export interface Reading {
  grid: ListGrid;
  rows: ListRow[];
}

export async function importList(request: MessageInitShape<typeof ImportEntriesRequestSchema>) {
  const { grid, rows } = await tournaments.importEntries(request);
  if (!grid) throw new Error("An upgrade is under way, and this replica knows no grids");
  return { grid, rows };
}

interface Props {
  evening: Evening;
  first: Reading;
  onBack(): void;
  onClose(): void;
}

/** The list's cells, what the server reads in them, and the button that saves it. */
export function ListPreview({ evening, first, onBack, onClose }: Props) {
  const { lists: text, tournaments: general } = pageWords();
  const [grid, setGrid] = useState(first.grid);
  const { reading, isStale, fault } = useReading(evening, grid, first);
  // A tick answers one mark. If the row gets another, say because a deputy has added the pair, it lapses.
  const [choices, setChoices] = useState<Record<number, RowFault | "left out">>({});
  const isTicked = ({ row, pair, fault }: ListRow) =>
    fault ? choices[row] === fault && pair !== undefined : choices[row] !== "left out";
  const tick = (rows: ListRow[], on: boolean) =>
    setChoices({
      ...choices,
      ...Object.fromEntries(rows.map(({ row, fault }) => [row, on ? fault : "left out"])),
    });

  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A form's first columns are times and addresses.
    const used = box.current?.querySelector<HTMLElement>("thead td:not(.skipped)");
    box.current?.scrollTo((used?.offsetLeft ?? 0) - 14, 0);
  }, []);

  const ticked = reading.rows.filter(isTicked);
  const marked = reading.rows.filter((row) => row.fault && row.fault !== RowFault.TITLE && !isTicked(row));
  const doubtful = marked.filter(({ fault }) => fault === RowFault.DOUBTFUL);
  const areAllMarked = reading.rows.every(({ fault }) => fault);
  const tickDoubtful = doubtful.length > 1 && (
    <button type="button" class="button" onClick={() => tick(doubtful, true)}>
      {text.tickMarked(doubtful.length)}
    </button>
  );
  const waiting = wouldWait(evening, ticked.length);
  const save = async () => {
    await once(importList, {
      tournamentId: evening.tournament.id,
      grid,
      save: true,
      takeRows: ticked.filter(({ fault }) => fault).map(({ row }) => row),
      leaveRows: reading.rows.filter((row) => !isTicked(row)).map(({ row }) => row),
    }).finally(evening.refresh);
    onClose();
  };
  return (
    <div class="list-preview">
      <div class="list-grid" ref={box}>
        <div>
          <div class="stack">
            <p class="hint">{text.notSavedYet}</p>
            {grid.sheet && <p class="note">{text.onlySheet(grid.sheet)}</p>}
            {reading.rows.some(({ fault }) => fault === RowFault.LOST_LETTERS) && (
              <p class="note">{text.lostLetters}</p>
            )}
            {`${grid.columns}` === `${ListColumn.PAIR_NAME}` && <p class="note">{text.onlyNames}</p>}
            {areAllMarked && tickDoubtful}
          </div>
          <ListTable
            grid={grid}
            reading={reading}
            isTicked={isTicked}
            onTick={(row, on) => tick([row], on)}
            onEdit={setGrid}
          />
          <div class="stack">
            {!areAllMarked && tickDoubtful}
            <button type="button" class="button" onClick={onBack}>
              {text.anotherList}
            </button>
          </div>
        </div>
      </div>
      <Form
        action={isStale && !fault ? text.rereading : text.saveList(ticked.length)}
        disabled={isStale || ticked.length === 0}
        rewording={{ TOO_LATE: general.tooLateToEnter }}
        onSubmit={save}
      >
        <Trouble fault={fault} />
        <p role="status">
          {marked.length > 0 && <span>{text.marked(marked.length)}</span>}
          {waiting > 0 && <b>{text.waiting(waiting)}</b>}
        </p>
      </Form>
    </div>
  );
}

/** Counted here, so that it follows each tick at once. After the start a list is admitted past the limit. */
function wouldWait({ started, settings, tournament }: Evening, count: number): number {
  const taken = tournament.entries.filter(({ state }) => state === EntryState.IN).length;
  return started ? 0 : Math.max(0, count - Math.max(0, settings.maxPairs - taken));
}

/** Has the grid read again when it is edited, and when somebody else changes the entries. */
function useReading({ tournament }: Evening, grid: ListGrid, first: Reading) {
  const [read, setRead] = useState({ of: grid, reading: first });
  const [fault, setFault] = useState<Fault>();
  const entries = tournament.entries.map(({ state }) => state).join();
  const entriesAtFirst = useRef(entries);
  useEffect(() => {
    if (read.reading === first && grid === first.grid && entries === entriesAtFirst.current) return;
    let wanted = true;
    const goOn = (fault: Fault) => {
      if (wanted) setFault(fault);
      return wanted && willPass(fault);
    };
    const reread = async () => {
      const reading = await insist(() => importList({ tournamentId: tournament.id, grid }), goOn);
      if (!wanted) return;
      setRead({ of: grid, reading });
      setFault(undefined);
    };
    const timer = setTimeout(() => reread().catch(() => undefined), TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [grid, entries]);
  return { reading: read.reading, isStale: read.of !== grid, fault };
}
