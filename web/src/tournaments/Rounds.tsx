import { useState } from "preact/hooks";
import { type Game, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { LongList } from "../ui/LongList";
import { printing } from "../ui/printing";
import { TickBox } from "../ui/TickBox";
import { describeInFull, describeRound } from "./describe";
import { GameRow, ResultButton } from "./GameRow";
import { entriesOf, hasTwoPairs } from "./games";
import type { TournamentModel } from "./model";
import { ResultDialog } from "./ResultDialog";
import { SittingOut } from "./SittingOut";
import { hasSoloRounds, rowsOf, sittingOut } from "./solo";
import "./Rounds.css";
import "./games.css";

const GAMES_AT_FIRST = 32;
/** With more games than a phone shows, an organiser may hide those that have a result. */
const HIDE_DECIDED_ABOVE = 6;

/** One round's tables: the latest round's, unless the reader has turned back. */
export function Rounds({ model }: { model: TournamentModel }) {
  const { tournaments: text, organising } = pageWords();
  const { rounds } = model.tournament;
  const [earlier, setEarlier] = useState<number>();
  const [undecidedOnly, setUndecidedOnly] = useState(false);
  // The game is held as it was, since the round may end or be paired again while a result is being typed.
  const [typing, setTyping] = useState<{ round: number; table: number; game: Game }>();
  const number = Math.min(earlier ?? rounds.length, rounds.length);
  const round = rounds[number - 1];
  if (!round) return null;
  const turn = (to: number, label: string, icon: "back" | "forward") => (
    <button
      type="button"
      class="plain"
      aria-label={label}
      disabled={!rounds[to - 1]}
      onClick={() => setEarlier(to < rounds.length ? to : undefined)}
    >
      <Icon name={icon} />
    </button>
  );
  const editable = model.isOrganiser && (model.settings.inPerson || round.state !== RoundState.PAIRED);
  const mayHide =
    editable && round.games.length > HIDE_DECIDED_ABOVE && round.games.some((game) => !game.decision);
  const isTurnOut = (game: Game) => hasSoloRounds(model.settings) && sittingOut([game]).length > 0;
  const tables = rowsOf(model.settings, round.games)
    .map((game, index) => ({ game, table: index + 1 }))
    .filter(({ game }) => !(mayHide && undecidedOnly && game.decision) || printing.value);
  const textOf = ({ game, table }: (typeof tables)[number]) =>
    [
      table,
      ...(isTurnOut(game) ? sittingOut(round.games) : entriesOf(game)).map((entry) =>
        describeInFull(model.pairIn(number, entry)),
      ),
    ].join("\n");
  return (
    <section class="stack tight">
      <header class="round-head">
        <h2>{describeRound(model, number)}</h2>
        {rounds.length > 1 && turn(number - 1, text.earlier, "back")}
        {rounds.length > 1 && turn(number + 1, text.later, "forward")}
        {mayHide && (
          <div class="round-filter screen-only">
            <TickBox checked={undecidedOnly} onChange={setUndecidedOnly}>
              {text.undecidedOnly}
            </TickBox>
          </div>
        )}
      </header>
      <LongList
        items={tables}
        first={GAMES_AT_FIRST}
        search={[text.findTable, textOf]}
        keep={({ game }) => model.isOwn(game) || isTurnOut(game)}
      >
        {(shown) => (
          <ol class="games printed-two-up">
            {shown.map(({ game, table }) =>
              isTurnOut(game) ? (
                <SittingOut key="out" model={model} games={round.games} />
              ) : (
                <GameRow key={table} model={model} round={number} game={game} table={table}>
                  {editable && hasTwoPairs(game) && (
                    <ResultButton
                      label={organising.resultAt(table)}
                      wanted={model.settings.inPerson && !game.decision}
                      onClick={() => setTyping({ round: number, table, game })}
                    />
                  )}
                </GameRow>
              ),
            )}
          </ol>
        )}
      </LongList>
      {typing && <ResultDialog model={model} {...typing} onClose={() => setTyping(undefined)} />}
    </section>
  );
}
