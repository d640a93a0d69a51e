import { describeAction } from "../match/describe";
import { pageWords } from "../messages/language";
import { Candidates } from "../position/Candidates";
import { Knowledge } from "../position/Knowledge";
import { MarkSign } from "../position/Marks";
import { Reasons } from "../position/Reasons";
import { lineIn, type Situation } from "../position/situation";
import type { Mistake } from "./mistakes";
import "./Explanation.css";

interface Props {
  /** As the mistake's maker saw it. */
  situation: Situation;
  mistake: Mistake;
}

export function describeCost({ points, chance }: Mistake): string {
  return pageWords().review.cost(Math.round(points), Math.round(100 * chance));
}

/** The two moves, with the signs that they have on the board. */
export function TwoMoves({ situation, mistake: { played, better } }: Props) {
  const { review: text } = pageWords();
  const line = lineIn(situation);
  return (
    <p class="two-moves">
      <span>
        <MarkSign kind="played" /> {text.played(describeAction(played, line))}
      </span>{" "}
      <b>
        <MarkSign kind="better" /> {text.better(describeAction(better, line))}
      </b>
    </p>
  );
}

/** All that the bot says of a mistake. */
export function Explanation({ situation, mistake }: Props) {
  const { played, better, choice } = mistake;
  if (!choice) return <p>{describeCost(mistake)}</p>;
  return (
    <>
      <Reasons situation={situation} reasons={choice.reasons} played={played} better={better} />
      <Candidates situation={situation} candidates={choice.candidates} />
      <Knowledge situation={situation} hands={choice.hands} />
    </>
  );
}
