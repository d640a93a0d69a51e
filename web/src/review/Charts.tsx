import type { TableView } from "../gen/kozel/v1/table_pb";
import { Chances } from "./Chances";
import { Luck } from "./Luck";
import type { MatchReview } from "./useReview";
import "./Charts.css";

/** How the chances moved, and what the deals were worth, once every round has a review. */
export function Charts({ view, review: { rounds } }: { view: TableView; review: MatchReview }) {
  if (rounds.length === 0 || rounds.length < view.rounds.length) return null;
  return (
    <section class="card review-charts">
      <Chances view={view} rounds={rounds} />
      <Luck view={view} rounds={rounds} />
    </section>
  );
}
