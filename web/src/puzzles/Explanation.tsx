import type { PuzzleMove, PuzzleSolution } from "../gen/kozel/v1/puzzle_pb";
import { pageWords } from "../messages/language";
import { Candidates } from "../position/Candidates";
import { Knowledge } from "../position/Knowledge";
import { Reasons } from "../position/Reasons";
import type { Situation } from "../position/situation";

interface Props {
  situation: Situation;
  solution: PuzzleSolution;
  /** The solver's move. Unless it is a wrong one, the answer is compared with the second best. */
  move?: PuzzleMove;
}

export function Explanation({ situation, solution: { moves, theme, hands }, move }: Props) {
  const { puzzles: text, position } = pageWords();
  const [best, second] = moves;
  const explained = move ?? best;
  const worse = explained === best ? second : explained;
  return (
    <section class="card stack">
      <h2>{text.theme(position.themes[theme])}</h2>
      <Reasons
        situation={situation}
        reasons={explained?.reasons ?? []}
        played={worse?.candidate?.action}
        better={best?.candidate?.action}
      />
      <Candidates
        situation={situation}
        candidates={moves.flatMap(({ candidate }) => candidate ?? [])}
        played={move?.candidate?.action}
      />
      <Knowledge situation={situation} hands={hands} />
    </section>
  );
}
