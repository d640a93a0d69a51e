import { RoundEnd } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { describeRoundEnd } from "../match/describe";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import "./Stamp.css";

/** Shows a fish, or the goats, over the board for a moment. The result below says the same in words. */
export function Stamp({ view }: { view: TableView }) {
  const round = currentRound(view);
  const end = round?.showdown?.line?.end;
  const goats = view.outcome?.goats.length;
  if (round && end && end !== RoundEnd.OUT) {
    return (
      <p class="stamp" aria-hidden="true">
        <svg viewBox="0 0 64 36" class="fish" aria-hidden="true">
          <path d="M3 18C14 0 36 2 47 15L61 5l-4 13 4 13-14-10C36 34 14 36 3 18z" />
          <path class="marks" d="M13 16h0M30 13h0M30 23h0M37 18h0" />
          <path class="gill" d="M21 9c3 6 3 12 0 18" />
        </svg>
        {describeRoundEnd(view, round)}
      </p>
    );
  }
  if (!goats) return null;
  return (
    <p class="stamp" aria-hidden="true">
      <img src="/icon.svg" alt="" />
      {words().table.goatsStamp(!!view.rules?.pairs || goats > 1)}
    </p>
  );
}
