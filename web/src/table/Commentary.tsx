import { useEffect, useState } from "preact/hooks";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { describeMove, describeOutcome, describeRoundEnd } from "../match/describe";
import { sideName, sidesInOrder } from "../match/names";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import { cuesBetween, hasChoice } from "./cues";
import type { LiveTable } from "./liveTable";
import { bookmarkOf, eventsSince } from "./missed";

const LINES_KEPT = 12;

/** The match in words, for a screen reader. */
export function Commentary({ live }: { live: LiveTable }) {
  const [lines, setLines] = useState<[key: number, text: string][]>([]);
  useEffect(() => {
    let before: TableView | undefined;
    let count = 0;
    return live.view.subscribe((after) => {
      const descriptions = !after ? [] : before ? describeChanges(before, after) : describeFirstView(after);
      before = after;
      const numbered = descriptions.map((text): [number, string] => [count++, text]);
      if (descriptions.length > 0) setLines((earlier) => [...earlier, ...numbered].slice(-LINES_KEPT));
    });
  }, [live]);
  return (
    <div class="visually-hidden" role="log" aria-label={words().table.commentary}>
      {lines.map(([key, text]) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

function describeFirstView(view: TableView): string[] {
  return [
    ...(currentRound(view) ? [describeDeal(view)] : []),
    ...(hasChoice(view) ? [describeTurn(view)] : []),
  ];
}

function describeDeal(view: TableView): string {
  const { table } = words();
  const round = table.round(currentRound(view)?.number ?? 0);
  return view.hand ? `${round}. ${table.yourHand}: ${view.hand.tiles.join(", ")}` : round;
}

function describeTurn(view: TableView): string {
  const { table } = words();
  const ends = view.status?.ends.map(({ suit }) => suit) ?? [];
  return ends.length > 0 ? `${table.yourTurn}. ${table.ends(ends.join(", "))}` : table.yourLead;
}

function describeChanges(before: TableView, after: TableView): string[] {
  const { sheet } = words();
  const { moves, ended } = eventsSince(bookmarkOf(before), after);
  const round = currentRound(after);
  const lines = moves.map((move) => describeMove(after, move));
  if (round && round.number !== currentRound(before)?.number) lines.unshift(describeDeal(after));
  if (ended.length > 0) {
    const { score = [], hanging = [] } = after.standing ?? {};
    const scores = sidesInOrder(after).map(
      (side) =>
        `${sideName(after, side)}: ${score[side] ?? 0}${hanging[side] ? `, ${sheet.hanging(hanging[side])}` : ""}`,
    );
    lines.push(...ended.map((one) => describeRoundEnd(after, one)), scores.join("; "));
  }
  if (after.outcome && !before.outcome) lines.push(describeOutcome(after, after.outcome));
  if (cuesBetween(before, after).includes("turn")) lines.push(describeTurn(after));
  return lines;
}
