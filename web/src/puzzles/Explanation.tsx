import type { PuzzleMove, PuzzleSolution } from "../gen/kozel/v1/puzzle_pb";
import { pageWords } from "../messages/language";
import { Candidates } from "../position/Candidates";
import { Knowledge } from "../position/Knowledge";
import { Reasons } from "../position/Reasons";
import type { Situation } from "../position/situation";
import { rivalIn } from "./solution";

interface Props {
  situation: Situation;
  solution: PuzzleSolution;
  /** The solver's move. */
  move?: PuzzleMove;
}

export function Explanation({ situation, solution, move }: Props) {
  const { puzzles: text, position } = pageWords();
  const { moves, theme, hands } = solution;
  const [best, worse] = [moves[0], rivalIn(solution, move)];
  return (
    <section class="card stack">
      <h2>{text.theme(position.themes[theme])}</h2>
      <Reasons
        situation={situation}
        reasons={worse?.reasons ?? []}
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
