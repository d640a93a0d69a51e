import { useEffect, useState } from "preact/hooks";
import type { AttemptPuzzleResponse } from "../gen/kozel/v1/puzzle_pb";
import type { Action } from "../gen/kozel/v1/round_pb";
import { type Fault, faultOf } from "../net/connect";
import { attempt, send, unsentAttempt } from "./attempts";

/** Tracks the move on the board. Only the first is sent, since its answer can judge the later ones. */
export function useAttempt(puzzleId: string) {
  const [unsent] = useState(() => unsentAttempt(puzzleId));
  const [played, setPlayed] = useState(unsent?.action);
  const [answer, setAnswer] = useState<AttemptPuzzleResponse>();
  const [fault, setFault] = useState<Fault>();

  async function follow(sending: Promise<AttemptPuzzleResponse | undefined>): Promise<void> {
    setFault(undefined);
    const answered = await sending.catch((thrown) => void setFault(faultOf(thrown)));
    setAnswer(answered);
    if (!answered) setPlayed(undefined);
  }

  useEffect(() => void (unsent && follow(send(unsent))), []);

  function play(action: Action): void {
    setPlayed(action);
    if (!answer) void follow(attempt(puzzleId, action));
  }

  return { played, answer, fault, play, takeBack: () => setPlayed(undefined) };
}
