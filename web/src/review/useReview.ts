import { useEffect, useState } from "preact/hooks";
import type { RoundReview } from "../gen/kozel/v1/review_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { type Fault, faultOf } from "../net/connect";
import { isTransient } from "../net/retry";
import { reviews } from "./api";
import { merged } from "./mistakes";

const POLL_MS = 1000;
const SLOW_AFTER_CALLS = 10;

interface Progress {
  rounds: readonly RoundReview[];
  /** How many rounds have a review by this release's analysis. Absent until the first answer. */
  current?: number;
  /** The bot could not review the next round. */
  failed?: boolean;
  fault?: Fault;
  idleCalls: number;
}

export interface MatchReview extends Progress {
  done: boolean;
  slow: boolean;
  /** Nothing more will come without `retry`. */
  stopped: boolean;
  retry(): void;
}

/** While `wanted`, asks for the bot's review of a match, and takes its rounds as they come. */
export function useReview(view: TableView, wanted: boolean): MatchReview {
  const [state, setState] = useState<Progress>({ rounds: [], idleCalls: 0 });
  const done = state.current === view.rounds.length;
  const stopped = !!state.failed || (!!state.fault && !isTransient(state.fault));
  useEffect(() => {
    if (!wanted || done || stopped) return;
    const ask = () =>
      reviews.getReview({ matchId: view.tableId, afterRound: state.current }).then(
        ({ review, roundsLeft, roundsOutdated, failed }) => {
          const current = view.rounds.length - roundsLeft - roundsOutdated;
          const idleCalls = current === state.current ? state.idleCalls + 1 : 0;
          setState({ rounds: merged(state.rounds, review?.rounds ?? []), current, failed, idleCalls });
        },
        (thrown) => setState({ ...state, fault: faultOf(thrown) }),
      );
    const timer = setTimeout(ask, state.current !== undefined || state.fault ? POLL_MS : 0);
    return () => clearTimeout(timer);
  }, [state, wanted]);
  return {
    ...state,
    done,
    stopped,
    slow: state.idleCalls >= SLOW_AFTER_CALLS,
    retry: () => setState({ ...state, failed: false, fault: undefined }),
  };
}
