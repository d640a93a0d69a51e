import { shapesOf } from "../faces/Face";
import { sides } from "../game/sides";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { describeCause, describeOutcome } from "../match/describe";
import { nameOf, namesOf } from "../match/names";
import { describeKnockout } from "../match/roundSentence";
import { faceAt } from "../match/SeatFace";
import { currentRound } from "../match/view";
import { formatDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { archive } from "../net/api";
import { useResource } from "../net/resource";
import { describeGame } from "../rules/describe";
import { PictureDialog } from "./PictureDialog";
import { drawResult, type Result } from "./picture/result";

export function ResultDialog({ view, onClose }: { view: TableView; onClose(): void }) {
  // Only the archive knows the day, and the picture can do without it.
  const { value, fault } = useResource(
    () => archive.getMatch({ matchId: view.tableId, withoutView: true }),
    [view.tableId],
    { retryIf: () => false },
  );
  if (!value && !fault) return null;
  const result = resultOf(view, formatDate(value?.finishedAt));
  const winners = result.sides.flatMap(({ isGoat, players }) =>
    isGoat ? [] : players.map(({ name }) => name),
  );
  return (
    <PictureDialog
      title={words().site.shareResult}
      caption={`${result.heading} ${winners.join(", ")}. ${result.goats}.`}
      path={`/matches/${view.tableId}`}
      draw={(ctx) => drawResult(ctx, result)}
      onClose={onClose}
    />
  );
}

function resultOf(view: TableView, date: string): Result {
  const all = sides(view.rules)
    .map((seats, side) => ({
      players: seats.map((seat) => ({ name: nameOf(view, seat), portrait: shapesOf(faceAt(view, seat)) })),
      name: namesOf(view, seats),
      score: view.standing?.score[side] ?? 0,
      isGoat: !!view.outcome?.goats.includes(side),
    }))
    .sort((one, other) => Number(one.isGoat) - Number(other.isGoat));
  const line = currentRound(view)?.showdown?.line;
  const knockout = line && describeKnockout(line)?.replace(/^./, (first) => first.toUpperCase());
  const laid = view.rounds.flatMap(({ moves }) => moves).flatMap(({ action }) => action?.placements ?? []);
  return {
    heading: pageWords().share.victory,
    sides: all,
    goats: view.outcome ? describeOutcome(view, view.outcome) : "",
    cause: knockout ?? (view.outcome && describeCause(view.outcome)),
    lastTile: laid[laid.length - 1]?.tile,
    footnotes: [describeGame(view.rules, words().settings), date],
  };
}
