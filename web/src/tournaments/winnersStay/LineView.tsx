import { useState } from "preact/hooks";
import type { Game } from "../../gen/kozel/v1/tournament_pb";
import { LongList } from "../../ui/LongList";
import { describeInFull } from "../describe";
import { GameRow, ResultButton } from "../GameRow";
import { entriesOf, hasTwoPairs } from "../games";
import type { TournamentModel } from "../model";
import { ResultDialog } from "../ResultDialog";
import { LineTables } from "./LineTables";
import { WaitingLine } from "./WaitingLine";
import "../games.css";

const GAMES_AT_FIRST = 8;

/** The view that winners-stay has in place of rounds: the tables, the line, and the games played. */
export function LineView({ model }: { model: TournamentModel }) {
  // The game is held as it was, since its table may move on while a result is being typed.
  const [typing, setTyping] = useState<{ place: number; game: Game }>();
  const edit = (place: number, game: Game) => setTyping({ place, game });
  return (
    <div class="stack">
      {!model.over && <LineTables model={model} onEdit={edit} />}
      {!model.over && !model.tournament.line?.closed && <WaitingLine model={model} />}
      <Played model={model} onEdit={edit} />
      {typing && (
        <ResultDialog
          {...typing}
          model={model}
          round={1}
          table={typing.game.table}
          onClose={() => setTyping(undefined)}
        />
      )}
    </div>
  );
}

function Played({ model, onEdit }: { model: TournamentModel; onEdit(place: number, game: Game): void }) {
  const { winnersStay: text } = model.words;
  const played = (model.round?.games ?? [])
    .map((game, index) => ({ game, place: index + 1 }))
    .filter(({ game }) => game.decision && hasTwoPairs(game))
    .reverse();
  if (played.length === 0) return model.over ? <p class="hint">{text.gamesPlayed(0)}</p> : null;
  const namesIn = ({ game }: { game: Game }) =>
    entriesOf(game)
      .map((entry) => describeInFull(model.entry(entry)?.pair))
      .join("\n");
  return (
    <section class="stack tight">
      <h2>{text.played}</h2>
      <LongList items={played} first={GAMES_AT_FIRST} search={[text.findGame, namesIn]}>
        {(shown) => (
          <ol class="games printed-two-up">
            {shown.map(({ game, place }) => (
              <GameRow key={place} model={model} round={1} game={game} table={game.table}>
                {model.isOrganiser && (
                  <ResultButton label={text.correctAt(place)} onClick={() => onEdit(place, game)} />
                )}
              </GameRow>
            ))}
          </ol>
        )}
      </LongList>
    </section>
  );
}
