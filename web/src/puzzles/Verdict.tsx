import type { AttemptPuzzleResponse, GetPuzzleResponse } from "../gen/kozel/v1/puzzle_pb";
import { pageWords } from "../messages/language";
import { signed } from "../messages/signed";
import { isStalled } from "./attempts";

export type Stage = "solving" | "sending" | "solved" | "failed" | "shown";

const LOOKS: Partial<Record<Stage, string>> = { solved: "note good", failed: "note bad" };

interface Props {
  stage: Stage;
  opened: GetPuzzleResponse;
  answer?: AttemptPuzzleResponse;
}

/** How the move was judged, and what it did to the rating. */
export function Verdict({ stage, opened, answer }: Props) {
  const { puzzles: text } = pageWords();
  const { firstAttempt: first, solver } = answer ?? opened;
  let detail = "";
  if (stage === "sending") detail = isStalled.value ? text.stalled : "";
  else if (!first) detail = text.yourRating(solver?.rating ?? 0);
  else if (!answer?.rated) detail = text.attemptedBefore;
  else if (stage === "solving" || (stage === "solved") !== first.solved) detail = text.onlyFirst;
  else detail = `${text.yourRating(first.ratingAfter)} (${signed(first.ratingAfter - first.ratingBefore)})`;
  return (
    <p class={stage === "solving" ? undefined : (LOOKS[stage] ?? "note")} role="status">
      {stage !== "solving" && <b>{text.stages[stage]}</b>}
      {detail && <small>{detail}</small>}
    </p>
  );
}
