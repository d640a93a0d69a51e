// What the wall screen shows, and how large. Lengths are in hundredths of the screen's shorter side, so that
// every television gets the same picture. A row's own measures are in ems, as in the style sheets.

import {
  EntryState,
  Format,
  RoundState,
  type Tournament,
  TournamentState,
} from "../gen/kozel/v1/tournament_pb";
import { hasChampion } from "./games";
import { bracketOf, type Columns, partsOf } from "./knockout";
import { rowsOf } from "./solo";
import { tablesOf, waitingIn } from "./winnersStay/line";

/** The smallest letters: 25 px at 1920 by 1080. What does not fit in them goes on another page. */
export const SMALLEST = 2.3;
/** Letters of this size are not made smaller merely to show more at once. */
const COMFORTABLE = 2.8;
const LARGEST = 5.5;
export const HEADING = 5;
export const GUTTER = 4;

const LETTER_EMS = 0.58;
/** A name is cut short to no less than the first of these, and given no more than the second. */
const NAME_EMS = [11, 22] as const;
/** A row's height with names on one line, and its width without them. */
export const ROWS = {
  entries: { height: 1.35, frame: 3.5 },
  line: { height: 1.35, frame: 3.5 },
  games: { height: 2.7, frame: 6.5 },
  standings: { height: 1.35, frame: 8 },
};
/** A short line stands at the top of its column, and its rows do not grow and shrink with every game. */
const LINE_ROWS = 6;
export const BRACKET_GAME_EMS = 2.9;
/** The final has the cup above it and the game for third place below. */
const FINAL_ROWS = 4;

export interface Box {
  width: number;
  height: number;
}

export interface ListPanel {
  kind: keyof typeof ROWS;
  width: number;
  /** The items on this page: from `start`, and before `end`. */
  start: number;
  end: number;
  columns: number;
  rows: number;
  /** How many lines a name may take. */
  lines: number;
  fontSize: number;
}

interface BracketPanel {
  kind: "bracket";
  width: number;
  columns: Columns;
  /** Each column's share of the width. */
  widths: number[];
  mirrored: boolean;
  fontSize: number;
  /** How many times its least height a game may take. */
  stretch: number;
}

export type Panel = ListPanel | BracketPanel | { kind: "invitation" | "podium"; width: number };
/** The panels that are on the wall together, from left to right. */
export type WallPage = Panel[];

/** Returns the pages that the wall shows in turn. `names` are those of the pairs. */
export function wallPages(tournament: Tournament, names: string[], box: Box): WallPage[] {
  const { rounds, entries, standings, state, settings } = tournament;
  const name = nameWidth(names);
  // Where people enter alone, a side has two of the names, and points have a fraction.
  const widths = { entries: name, line: name, games: Math.min(NAME_EMS[1], 2 * name), standings: name + 1 };
  const list = (kind: ListPanel["kind"], count: number, width = box.width) =>
    listPanels(kind, count, settings?.partners ? widths[kind] : name, { width, height: box.height });
  const beside = (kind: "invitation" | "podium", share: number, of: ListPanel["kind"], count: number) => {
    const width = box.width * share;
    const panels = list(of, count, box.width - width - GUTTER);
    return count ? panels.map((panel) => [{ kind, width }, panel]) : [[{ kind, width: box.width }]];
  };
  const alone = (panels: Panel[]) => panels.map((panel) => [panel]);

  const round = rounds[rounds.length - 1];
  if (!round) {
    return beside(
      "invitation",
      0.26,
      "entries",
      entries.filter(({ state }) => state === EntryState.IN).length,
    );
  }
  const knockout = settings?.format === Format.KNOCKOUT;
  const bracket = knockout ? alone(bracketPanels(bracketOf(tournament), rounds.length, name, box)) : [];
  if (hasChampion(tournament)) {
    // The rest of a knockout's places are shared by many, and its bracket says more.
    const places = beside("podium", 0.46, "standings", knockout ? 0 : standings.length);
    return [...places, ...bracket];
  }
  if (knockout) return bracket;
  if (state !== TournamentState.RUNNING) return alone(list("standings", standings.length));

  const counts = {
    games: tournament.line ? tablesOf(tournament).length : rowsOf(settings, round.games).length,
    line: waitingIn(tournament).length,
    standings: standings.length,
  };
  /** The lists side by side, each with its share of the width, if all of each is then easy to read. */
  const together = (...shares: [keyof typeof counts, number][]): WallPage | undefined => {
    const shown = shares.filter(([kind]) => counts[kind] > 0);
    const unit = (box.width - GUTTER * (shown.length - 1)) / shown.reduce((sum, [, share]) => sum + share, 0);
    const panels = shown.flatMap(([kind, share]) => list(kind, counts[kind], unit * share));
    const fits = panels.length === shown.length && panels.every(({ fontSize }) => fontSize >= COMFORTABLE);
    return fits ? panels : undefined;
  };
  const all = together(["games", 54], ["line", 34], ["standings", 46]);
  if (all) return [all];
  // While people look for their tables, and before anybody has played, the standings only get in the way.
  const ranked = round.state !== RoundState.PAIRED && standings.some(({ losses }) => losses > 0);
  const withLine = counts.line > 0 && together(["games", 54], ["line", 46]);
  const tables = withLine
    ? [withLine]
    : alone([...list("games", counts.games), ...list("line", counts.line)]);
  return [...tables, ...alone(ranked ? list("standings", standings.length) : [])];
}

/** The width that nine names in ten fit in, so that one long name does not make them all small. */
function nameWidth(names: string[]): number {
  const lengths = names.map(({ length }) => length).sort((one, other) => one - other);
  const letters = lengths[Math.ceil(lengths.length * 0.9) - 1] ?? 0;
  return Math.min(NAME_EMS[1], Math.max(6, letters * LETTER_EMS));
}

/** The font size at which a row fits `width`. It cuts the names short rather than go below SMALLEST. */
function sizeForWidth(width: number, name: number, ems: (name: number) => number): number {
  return Math.max(width / ems(name), Math.min(SMALLEST, width / ems(Math.min(name, NAME_EMS[0]))));
}

function largest<T extends { fontSize: number }>(options: T[]): T {
  return options.reduce((best, option) => (option.fontSize > best.fontSize ? option : best));
}

/** Spreads a list evenly over the fewest pages on which it can be read. */
function listPanels(kind: ListPanel["kind"], count: number, name: number, box: Box): ListPanel[] {
  const { height, frame } = ROWS[kind];
  const gridOf = (items: number) =>
    largest(
      [1, 2, 3, 4, 5, 6].flatMap((columns) =>
        [1, 2].map((lines) => {
          const rows = Math.max(Math.ceil(items / columns), kind === "line" ? LINE_ROWS : 1);
          // Words do not break just at the middle of a name.
          const line = lines === 1 ? name : Math.max(name * 0.6, Math.min(name, 9));
          const fontSize = Math.min(
            LARGEST,
            (box.height - HEADING) / (rows * height * lines),
            sizeForWidth(box.width / columns, line, (ems) => ems + frame),
          );
          return { columns, rows, lines, fontSize };
        }),
      ),
    );
  if (count === 0) return [];
  // A window may be too narrow for even one row of the smallest letters.
  const least = Math.min(SMALLEST, gridOf(1).fontSize);
  let pages = 1;
  while (gridOf(Math.ceil(count / pages)).fontSize < least) pages += 1;
  const each = Math.ceil(count / pages);
  return Array.from({ length: Math.ceil(count / each) }, (_, page) => ({
    kind,
    width: box.width,
    start: page * each,
    end: Math.min(count, (page + 1) * each),
    ...gridOf(each),
  }));
}

/** Shows as many of the rounds before the `present` one as are easy to read, or else that one in parts. */
function bracketPanels(whole: Columns, present: number, name: number, box: Box): BracketPanel[] {
  const panelOf = (columns: Columns): BracketPanel => {
    const games = columns[0]?.length ?? 1;
    const hasFinal = columns[columns.length - 1]?.[0]?.round === whole.length;
    // The next round has names but no scores, and those after it are only lines, up to the cup.
    const widthsAt = (ems: number) =>
      columns.map(([slot]) => {
        const ahead = (slot?.round ?? 0) - present;
        if (ahead > 1) return slot?.round === whole.length ? 5.5 : 2.6;
        return ahead === 1 ? ems * 0.7 + 2.4 : ems + 5;
      });
    return largest(
      (games > 1 ? [false, true] : [false]).map((mirrored) => {
        const rows = Math.max(mirrored ? games / 2 : games, hasFinal ? FINAL_ROWS : 1);
        const total = (ems: number) =>
          widthsAt(ems).reduce(
            (sum, one, depth) => sum + (mirrored && depth < columns.length - 1 ? 2 : 1) * one,
            0,
          );
        const tallest = (box.height - HEADING) / (rows * BRACKET_GAME_EMS);
        const fontSize = Math.min(LARGEST, tallest, sizeForWidth(box.width, name, total));
        const stretch = Math.min(1.5, tallest / fontSize);
        return {
          kind: "bracket",
          width: box.width,
          columns,
          widths: widthsAt(name),
          mirrored,
          fontSize,
          stretch,
        };
      }),
    );
  };
  // A final alone is no bracket, so the semi-finals stay.
  const latest = Math.max(0, Math.min(present - 1, whole.length - 2));
  for (let from = 0; from < latest; from += 1) {
    const panel = panelOf(whole.slice(from));
    if (panel.fontSize >= COMFORTABLE) return [panel];
  }
  const rest = whole.slice(latest);
  for (let most = rest[0]?.length ?? 1; ; most /= 2) {
    const panels = partsOf(rest, most).map(panelOf);
    if (most <= 2 || panels.every(({ fontSize }) => fontSize >= SMALLEST)) return panels;
  }
}
