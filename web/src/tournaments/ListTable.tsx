import type { Ref } from "preact";
import { type GridRow, ListColumn, ListDoubt, type ListGrid } from "../gen/kozel/v1/entry_list_pb";
import { type ListRow, RowFault } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { TickBox } from "../ui/TickBox";
import { describePair, describePlayers } from "./describe";
import type { ParsedList } from "./parsedList";
import { wordsFor } from "./wording";
import "./ListPreview.css";

const KINDS = [
  ListColumn.PAIR_NAME,
  ListColumn.FIRST_PLAYER,
  ListColumn.SECOND_PLAYER,
  ListColumn.BOTH_PLAYERS,
  ListColumn.ONE_PLAYER,
  ListColumn.PAIR_NUMBER,
  ListColumn.SKIPPED,
];

interface Props {
  arePeople: boolean;
  grid: ListGrid;
  /** It lags behind `grid` while somebody types. */
  parsed: ParsedList;
  isTicked(row: ListRow): boolean;
  onTick(row: ListRow, on: boolean): void;
  onEdit(grid: ListGrid): void;
  /** Is given the heading of the first column that is not skipped. */
  firstUsedColumnRef: Ref<HTMLTableCellElement>;
}

/** The list's editable cells. What was read from a row is shown above it, and does not scroll sideways. */
export function ListTable({ arePeople, grid, parsed, isTicked, onTick, onEdit, firstUsedColumnRef }: Props) {
  const { lists: text } = pageWords();
  const kinds: Record<string, string> = text.columns;
  const pairs = new Map(parsed.rows.map((row) => [row.row, row]));

  const setColumn = (at: number, kind: ListColumn) =>
    onEdit({ ...grid, columns: replaced(grid.columns, at, kind) });
  // A title that is ticked or edited is no title, and is read as any other row.
  const setCells = (index: number, row: GridRow, cells: string[]) =>
    onEdit({ ...grid, rows: replaced(grid.rows, index, { ...row, title: false, cells }) });
  const unreadIn = ({ cells }: GridRow) => cells.filter((cell, at) => cell && !grid.columns[at]).join(", ");
  const firstUsed = grid.columns.findIndex((kind) => kind !== ListColumn.SKIPPED);
  const classOf = (at: number) => (grid.columns[at] === ListColumn.SKIPPED ? "skipped" : undefined);

  return (
    <table>
      <thead>
        <tr>
          {grid.columns.map((kind, at) => (
            <td
              key={at}
              class={classOf(at)}
              ref={at === firstUsed ? firstUsedColumnRef : undefined}
              style={{ "--letters": widthOf(grid, at, kinds[ListColumn[kind]] ?? "") }}
            >
              <select
                aria-label={text.column(at + 1)}
                class={kind ? undefined : "unknown"}
                value={kind}
                onChange={(event) => setColumn(at, Number(event.currentTarget.value))}
              >
                {(kind ? KINDS : [kind, ...KINDS]).map((one) => (
                  <option key={one} value={one}>
                    {kinds[ListColumn[one]]}
                  </option>
                ))}
              </select>
            </td>
          ))}
        </tr>
      </thead>
      {grid.rows.map((row, index) => {
        const read = pairs.get(row.row);
        const { readWith = 0, doubt = 0 } = parsed.grid.rows[index] ?? {};
        const pair = read ?? pairs.get(readWith);
        const isSecondLine = readWith === grid.rows[index - 1]?.row;
        const isMarked = pair?.fault && pair.fault !== RowFault.TITLE && !isTicked(pair);
        return (
          <tbody key={row.row} class={isMarked ? "marked" : undefined}>
            {!isSecondLine && (
              <tr class="list-read">
                <td colSpan={grid.columns.length}>
                  {read ? (
                    <TickBox
                      checked={isTicked(read)}
                      disabled={!read.pair && !row.title}
                      onChange={(on) => (row.title ? setCells(index, row, row.cells) : onTick(read, on))}
                    >
                      <ParsedRow arePeople={arePeople} row={read} doubt={doubt} unread={unreadIn(row)} />
                    </TickBox>
                  ) : (
                    <small>{text.readWith(readWith)}</small>
                  )}
                </td>
              </tr>
            )}
            <tr hidden={row.title && row.cells.filter(Boolean).length === 1}>
              {row.cells.map((cell, at) => (
                <td key={at} class={classOf(at)}>
                  <input
                    type="text"
                    aria-label={text.cell(row.row, at + 1)}
                    autocomplete="off"
                    autocapitalize="words"
                    spellcheck={false}
                    maxLength={200}
                    value={cell}
                    onInput={(event) =>
                      setCells(index, row, replaced(row.cells, at, event.currentTarget.value))
                    }
                  />
                </td>
              ))}
            </tr>
          </tbody>
        );
      })}
    </table>
  );
}

interface ParsedRowProps {
  arePeople: boolean;
  row: ListRow;
  doubt: ListDoubt;
  /** Its words in columns of no known kind, which may be out of sight. */
  unread: string;
}

function ParsedRow({ arePeople, row, doubt, unread }: ParsedRowProps) {
  const { lists: text } = wordsFor(arePeople);
  const faults: Record<string, string> = text.rowFaults;
  const doubts: Record<string, string> = { ...text.doubts, UNREAD_WORDS: text.unread(unread) };
  const isTitle = row.fault === RowFault.TITLE;
  const pair = isTitle ? undefined : row.pair;
  const why = (row.fault === RowFault.DOUBTFUL && doubts[ListDoubt[doubt]]) || faults[RowFault[row.fault]];
  return (
    <span>
      {isTitle && <span class="list-title">{row.text}</span>}
      {pair && (
        <>
          <b>{describePair(pair)}</b>
          {describePlayers(pair) && ` · ${describePlayers(pair)}`}
        </>
      )}
      {why && (
        <small class={isTitle ? undefined : "goat"}>
          {text.row(row.row)}: {why}
        </small>
      )}
    </span>
  );
}

/** Returns a column's width in letters: room for its kind's name, and for a name of ordinary length. */
function widthOf({ rows, columns }: ListGrid, at: number, kind: string): number {
  const isSkipped = columns[at] === ListColumn.SKIPPED;
  const cells = isSkipped
    ? []
    : rows.filter(({ title }) => !title).map(({ cells }) => cells[at]?.length ?? 0);
  return Math.max(kind.length + 6, Math.min(Math.max(0, ...cells), 24) + 2);
}

function replaced<T>(items: T[], at: number, item: T): T[] {
  return items.map((old, index) => (index === at ? item : old));
}
