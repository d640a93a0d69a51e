import type { Reason } from "../gen/kozel/v1/review_pb";
import type { Action } from "../gen/kozel/v1/round_pb";
import { describeAction } from "../match/describe";
import { pageWords } from "../messages/language";
import { MarkSign } from "./Marks";
import { lineIn, type Situation } from "./situation";
import { describeReason } from "./wording";
import "./verdict.css";

interface Props {
  /** Before the move. */
  situation: Situation;
  reasons: readonly Reason[];
  /** The two moves that are compared. With them, each figure is under its move's name. */
  played?: Action;
  better?: Action;
}

/** Why one move is better than another, with the figures that bear each reason out. */
export function Reasons({ situation, reasons, played, better }: Props) {
  const { position: text } = pageWords();
  const line = lineIn(situation);
  const described = reasons.flatMap((reason) => describeReason(reason, situation) ?? []);
  return (
    <section class="verdict-part">
      <h3>{text.why}</h3>
      {described.length === 0 && <p>{text.noReason}</p>}
      <ul class="why">
        {described.map((reason) => (
          <li key={reason.sentence}>
            <b>{reason.sentence}</b>
            <small>{reason.counts}:</small>
            <span>
              <span>
                <MarkSign kind="played" /> {played ? describeAction(played, line) : text.weakMove} —{" "}
                <b>{reason.played}</b>
              </span>
              <span>
                <MarkSign kind="better" /> {better ? describeAction(better, line) : text.bestMove} —{" "}
                <b>{reason.better}</b>
              </span>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
