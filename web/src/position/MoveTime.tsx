import type { Move } from "../gen/kozel/v1/round_pb";
import { pageWords } from "../messages/language";
import { formatNumber } from "../messages/numbers";
import "./MoveTime.css";

/** How long a move took, if that is known. */
export function MoveTime({ move, ownLine = false }: { move?: Move; ownLine?: boolean }) {
  if (move?.tookMs === undefined) return null;
  return <span class={ownLine ? "move-time own-line" : "move-time"}>{describeTime(move.tookMs)}</span>;
}

function describeTime(ms: number): string {
  const { history: text } = pageWords();
  const tenths = Math.round(ms / 100);
  if (tenths < 600) {
    return text.tookSeconds(formatNumber(tenths / 10, { minimumFractionDigits: 1 }));
  }
  const seconds = Math.round(ms / 1000);
  return text.tookMinutes(Math.floor(seconds / 60), seconds % 60);
}
