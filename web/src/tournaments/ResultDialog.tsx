import { EntryState, type Game } from "../gen/kozel/v1/tournament_pb";
import { SchedulingSummary } from "../meetings/arranged/Steps";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { useEditConflict } from "../ui/editConflict";
import { describeRound } from "./describe";
import { entriesOf, hasOwnResult } from "./games";
import type { TournamentModel } from "./model";
import { ResultForm } from "./ResultForm";
import { hasValidResult, isLatest } from "./winnersStay/line";

interface Props {
  model: TournamentModel;
  round: number;
  table: number;
  game: Game;
  /** The game's place in the round, from 1. Winners-stay needs it, since the same two can meet again. */
  place?: number;
  onClose(): void;
}

export function ResultDialog({ model, round, table, game, place, onClose }: Props) {
  const { organising: text, tournaments, winnersStay } = model.words;
  const isThisGame = ({ entries }: Game, index: number) =>
    (!place || place === index + 1) && game.entries.every((entry) => entries.includes(entry));
  const { seen, key, catchConflict, notice } = useEditConflict(game, async () =>
    (await model.fetchAgain()).rounds[round - 1]?.games.find(isThisGame),
  );
  const { rounds } = model.tournament;
  const live = rounds[round - 1]?.games.find(isThisGame);
  const inPlay = live?.started && !live.decision;
  const { rated } = model.settings;
  const { entries } = seen;
  const save = (score: number[], winner: number) =>
    catchConflict(
      model.organise(
        { case: "result", value: { round, game: place, entries, score, winner } },
        { seen: { case: "game", value: seen }, onDone: onClose },
      ),
    );
  const reopen = () =>
    catchConflict(
      model.organise(
        { case: "reopen", value: { round, game: place, entries } },
        { seen: { case: "game", value: seen }, onDone: onClose, warned: model.over },
      ),
    );
  const erasable = hasValidResult(seen) && !rounds.slice(round).some(({ games }) => games.some(hasOwnResult));
  const hasLeft = (entry: number) =>
    model.entry(entry)?.state === EntryState.WITHDRAWN || model.entry(entry)?.state === EntryState.REMOVED;
  const moves = !!place && isLatest(model.tournament, place);
  const warning = place
    ? [moves ? winnersStay.eraseAndReplay : winnersStay.strikeOut]
    : [
        text.reopenWarning,
        model.over && text.wouldReopen.warning,
        entriesOf(seen).some(hasLeft) && (model.settings.inPerson ? text.staysOut : text.staysOutAndForfeits),
      ];
  const when = place ? winnersStay.game(place) : describeRound(model, round);
  return (
    <Dialog title={`${when} · ${tournaments.table(table)}`} onClose={onClose}>
      {notice}
      {seen.arrangementId && !seen.started && <SchedulingSummary arrangementId={seen.arrangementId} />}
      {inPlay && <p class="note">{rated ? text.ratedInPlay : text.endsTheMatch}</p>}
      {!(inPlay && rated) && <ResultForm key={key} model={model} round={round} game={seen} onSave={save} />}
      {place && hasValidResult(seen) && !model.over && (
        <p class="hint">{moves ? winnersStay.correctionMoves : winnersStay.correctionStays}</p>
      )}
      {!inPlay && rated && <p class="hint">{text.typedIsUnrated}</p>}
      <ActionList
        actions={[
          erasable && { label: text.reopen, warning: warning.filter(Boolean).join(" "), act: reopen },
        ]}
      />
    </Dialog>
  );
}
