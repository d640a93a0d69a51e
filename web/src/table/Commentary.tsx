import { useEffect, useState } from "preact/hooks";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { tellEnd, tellMove, tellOutcome } from "../match/describe";
import { sideName, sidesInOrder } from "../match/names";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import { cuesBetween, hasChoice } from "./cues";
import type { LiveTable } from "./liveTable";
import { bookmarkOf, happenedSince } from "./missed";

const LINES_KEPT = 12;

/** The match in words, for a screen reader. */
export function Commentary({ live }: { live: LiveTable }) {
  const [lines, setLines] = useState<[key: number, text: string][]>([]);
  useEffect(() => {
    let before: TableView | undefined;
    let count = 0;
    return live.view.subscribe((after) => {
      const told = !after ? [] : before ? tellNews(before, after) : tellArrival(after);
      before = after;
      const numbered = told.map((text): [number, string] => [count++, text]);
      if (told.length > 0) setLines((earlier) => [...earlier, ...numbered].slice(-LINES_KEPT));
    });
  }, [live]);
  return (
    <div class="unseen" role="log" aria-label={words().table.commentary}>
      {lines.map(([key, text]) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

function tellArrival(view: TableView): string[] {
  return [...(currentRound(view) ? [tellDeal(view)] : []), ...(hasChoice(view) ? [tellTurn(view)] : [])];
}

function tellDeal(view: TableView): string {
  const { table } = words();
  const round = table.round(currentRound(view)?.number ?? 0);
  return view.hand ? `${round}. ${table.yourHand}: ${view.hand.tiles.join(", ")}` : round;
}

function tellTurn(view: TableView): string {
  const { table } = words();
  const ends = view.status?.ends.map(({ suit }) => suit) ?? [];
  return ends.length > 0 ? `${table.yourTurn}. ${table.ends(ends.join(", "))}` : table.yourLead;
}

function tellNews(before: TableView, after: TableView): string[] {
  const { sheet } = words();
  const { moves, ended } = happenedSince(bookmarkOf(before), after);
  const round = currentRound(after);
  const lines = moves.map((move) => tellMove(after, move));
  if (round && round.number !== currentRound(before)?.number) lines.unshift(tellDeal(after));
  if (ended.length > 0) {
    const { score = [], hanging = [] } = after.standing ?? {};
    const scores = sidesInOrder(after).map(
      (side) =>
        `${sideName(after, side)}: ${score[side] ?? 0}${hanging[side] ? `, ${sheet.hanging(hanging[side])}` : ""}`,
    );
    lines.push(...ended.map((one) => tellEnd(after, one)), scores.join("; "));
  }
  if (after.outcome && !before.outcome) lines.push(tellOutcome(after, after.outcome));
  if (cuesBetween(before, after).includes("turn")) lines.push(tellTurn(after));
  return lines;
}
