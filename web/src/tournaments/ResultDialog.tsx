import { useState } from "preact/hooks";
import type { Game } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Deeds } from "../site/Deeds";
import { Dialog } from "../site/Dialog";
import { Form } from "../site/Form";
import { NumberField } from "../site/NumberField";
import type { Evening } from "./event";
import { tellPair, tellRound } from "./telling";

const BY_SCORE = -1;
const NOBODY = 0;

interface Props {
  evening: Evening;
  round: number;
  table: number;
  game: Game;
  onClose(): void;
}

export function ResultDialog({ evening, round, table, game: { entries, ...game }, onClose }: Props) {
  const { organising: text, people, tournaments } = pageWords();
  const [score, setScore] = useState(entries.map((_, side) => game.score[side] ?? Number.NaN));
  const [winner, setWinner] = useState(game.decision && game.score.length === 0 ? game.winner : BY_SCORE);
  const name = (entry: number) => tellPair(evening.entry(entry)?.pair);
  const scored = winner === BY_SCORE || score.some((points) => !Number.isNaN(points));
  const rewording = { TOO_LATE: text.alreadyPlayed, NOT_FOUND: text.pairedAgain };
  const type = (side: number, points: number) => {
    // The winner of a forfeit is not the winner of the score that corrects it.
    if (!scored && winner === game.winner) setWinner(BY_SCORE);
    setScore(score.map((old, index) => (index === side ? points : old)));
  };
  const save = async () => {
    const value = {
      round,
      entries,
      score: scored && winner !== NOBODY ? score : [],
      winner: Math.max(NOBODY, winner),
    };
    await evening.organise({ case: "result", value });
    onClose();
  };
  const reopen = () => evening.organise({ case: "reopen", value: { round, entries } }).then(onClose);
  return (
    <Dialog title={`${tellRound(evening, round)} · ${tournaments.table(table)}`} onClose={onClose}>
      {game.started && !game.decision && <p class="note">{text.endsTheMatch}</p>}
      <Form action={people.save} rewording={rewording} onSubmit={save}>
        {winner !== NOBODY &&
          entries.map((entry, side) => (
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
        <label class="field">
          {text.winner}
          <select
            name="winner"
            value={winner}
            onChange={(event) => setWinner(Number(event.currentTarget.value))}
          >
            <option value={BY_SCORE}>{text.byScore}</option>
            {entries.map((entry) => (
              <option key={entry} value={entry}>
                {name(entry)}
              </option>
            ))}
            <option value={NOBODY}>{text.neitherCame}</option>
          </select>
          <small>{text.forfeitHint}</small>
        </label>
      </Form>
      <Deeds
        rewording={rewording}
        deeds={[game.decision > 0 && { label: text.reopen, warning: text.reopenWarning, act: reopen }]}
      />
    </Dialog>
  );
}
