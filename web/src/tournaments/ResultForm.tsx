import { useState } from "preact/hooks";
import { Decision, type Game } from "../gen/kozel/v1/tournament_pb";
import { Form } from "../ui/Form";
import { NumberField } from "../ui/NumberField";
import { describePair } from "./describe";
import type { TournamentModel } from "./model";
import { BY_SCORE, countsUp, NOBODY, NOT_CHOSEN, storedChoice, winnerByScore } from "./result";
import { reportedWinner } from "./SheetReport";
import "./ResultForm.css";

interface Props {
  model: TournamentModel;
  round: number;
  game: Game;
  onSave(score: number[], winner: number): Promise<void>;
}

export function ResultForm({ model, round, game, onSave }: Props) {
  const { organising: text, people } = model.words;
  const { rules } = model.settings;
  const { entries } = game;
  // The score at which a match was forfeited counts for nothing, and saving it would make it count.
  const stored = game.decision === Decision.FORFEIT ? { ...game, score: [] } : game;
  const [score, setScore] = useState(entries.map((_, side) => stored.score[side] ?? Number.NaN));
  // A knockout in Sea Kozel may win a table's sheet against its score.
  const reported = reportedWinner(game);
  // An unplayed game of a league mostly gets a winner and no score.
  const isUnplayed = !!game.arrangementId && !game.started && !game.decision;
  const [choice, setChoice] = useState(
    isUnplayed
      ? NOT_CHOSEN
      : storedChoice(rules, reported ? { ...game, decision: Decision.TYPED, winner: reported } : stored),
  );
  const name = (entry: number) => describePair(model.sideIn(round, game, entries.indexOf(entry)));
  const takesScore = isUnplayed ? choice === BY_SCORE : choice !== NOBODY;
  const scored = choice === BY_SCORE || (takesScore && score.some((points) => !Number.isNaN(points)));
  const byScore = winnerByScore(rules, entries, score);
  const winner = choice === BY_SCORE ? byScore : choice;
  const type = (side: number, points: number) => {
    // The winner of a forfeit is not the winner of the score that corrects it.
    if (!scored && choice === game.winner) setChoice(BY_SCORE);
    setScore(score.map((old, index) => (index === side ? points : old)));
  };
  const saved = scored ? score : [];

  function outcome(): string {
    if (winner === undefined) return score[0] === score[1] ? text.tied : "";
    if (winner === NOBODY) return text.bothLose;
    if (!scored) return (game.started ? text.winsAwarded : text.winsByForfeit)(name(winner));
    return byScore && byScore !== winner ? text.winsAgainstScore(name(winner)) : text.wins(name(winner));
  }

  return (
    <Form
      action={people.save}
      disabled={choice === NOT_CHOSEN}
      onSubmit={() => onSave(saved, Math.max(NOBODY, choice))}
    >
      {takesScore && (
        <div class="typed-score">
          <p class="hint">{countsUp(rules) ? text.higherWins : text.lowerWins}</p>
          {entries.map((entry, side) => (
            <NumberField
              key={entry}
              name={`score${side}`}
              label={name(entry)}
              min={0}
              max={9999}
              autofocus={side === 0}
              placeholder={scored ? undefined : "—"}
              value={score[side] ?? Number.NaN}
              onChange={(points) => type(side, points)}
            />
          ))}
        </div>
      )}
      <label class="field">
        {text.winner}
        <select
          name="winner"
          value={choice}
          onChange={(event) => setChoice(Number(event.currentTarget.value))}
        >
          {choice === NOT_CHOSEN && <option value={NOT_CHOSEN}>—</option>}
          <option value={BY_SCORE}>{text.byScore}</option>
          {entries.map((entry) => (
            <option key={entry} value={entry}>
              {name(entry)}
            </option>
          ))}
          <option value={NOBODY}>{text.neitherCame}</option>
        </select>
        {!isUnplayed && <small>{text.forfeitHint}</small>}
      </label>
      {(takesScore || !isUnplayed) && (
        <p class={winner === undefined ? "note outcome" : "note good outcome"} role="status">
          {outcome()}
        </p>
      )}
    </Form>
  );
}
