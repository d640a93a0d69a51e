import { Fragment } from "preact";
import { type RatingChange, Verdict } from "../gen/kozel/v1/rating_pb";
import { words } from "../messages/language";
import "./RatingChanges.css";

interface Props {
  changes: readonly RatingChange[];
  /** Whose to show, and under what name. */
  subjects: readonly (readonly [id: string | undefined, name: string])[];
}

/** What a match did to ratings, and why, where the result alone does not say. */
export function RatingChanges({ changes, subjects }: Props) {
  const shown = subjects.flatMap(([id, name]) => {
    const change = changes.find(({ subjectId }) => subjectId === id);
    return change ? [{ name, change, reason: reasonFor(change) }] : [];
  });
  return (
    <span class="rating-changes">
      {shown.map(({ name, change, reason }, index) => {
        const gain = change.after - change.before;
        return (
          <Fragment key={change.subjectId}>
            <span>
              {name} <b>{change.after}</b>{" "}
              <b class={gain > 0 ? "won" : gain < 0 ? "goat" : "faint"}>
                {gain < 0 ? `−${-gain}` : `+${gain}`}
              </b>
            </span>
            {reason && reason !== shown[index + 1]?.reason && <small>{reason}</small>}
          </Fragment>
        );
      })}
    </span>
  );
}

function reasonFor({ verdict, repeated }: RatingChange): string | undefined {
  const { reasons } = words().matchmaking;
  if (verdict === Verdict.LEFT) return reasons.left;
  if (verdict === Verdict.SPARED) return reasons.spared;
  return repeated ? reasons.repeated : undefined;
}
