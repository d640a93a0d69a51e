import type { TableView } from "../gen/kozel/v1/table_pb";
import { pageWords, words } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import type { MatchReview } from "./useReview";
import "./ReviewProgress.css";

/** Shows how far the bot has got with an unfinished review, or why it has stopped. */
export function ReviewProgress({ view, review }: { view: TableView; review: MatchReview }) {
  const { review: text } = pageWords();
  const { rounds, current = 0, done, slow, stopped, failed, fault, retry } = review;
  if (done) return null;
  const progress = text.progress(current, view.rounds.length);
  const why = failed ? text.failed : slow && text.slow;
  return (
    <div class="stack tight review-progress">
      <progress aria-label={progress} max={view.rounds.length} value={current} />
      <p class="hint" role="status">
        {rounds.length > current && text.redoing} {progress} {why}
      </p>
      <ErrorMessage fault={fault} />
      {stopped && (
        <button type="button" class="button" onClick={retry}>
          {words().site.tryAgain}
        </button>
      )}
    </div>
  );
}
