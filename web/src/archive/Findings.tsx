import { seatsOf } from "../game/sides";
import { type CheckRecordResponse, Contradiction } from "../gen/kozel/v1/archive_pb";
import { Ending, type Outcome, type TableView } from "../gen/kozel/v1/table_pb";
import { describeOutcome } from "../match/describe";
import { namesOf } from "../match/names";
import { pageWords, words } from "../messages/language";

/** Shows what a valid file's moves prove, apart from what the file only claims. */
export function Findings({ answer, view }: { answer: CheckRecordResponse; view: TableView }) {
  const { checking, history: text } = pageWords();
  const { proved, claimed, contradiction, startingScore } = answer;
  const but = checking.but[Contradiction[contradiction] as keyof typeof checking.but];
  const claims = [
    startingScore.length > 0 && checking.start(startingScore.join(":")),
    claimed && !proved && !contradiction && describeClaim(view, claimed),
  ].filter(Boolean);
  return (
    <>
      {claimed && contradiction > 0 && (
        <p class="note bad" role="alert">
          <b>{checking.contradicted}</b> {checking.itSays} {describeClaim(view, claimed)} {but}
        </p>
      )}
      <p class={proved && !contradiction ? "note good" : "note"} role="status">
        <b>{proved && !contradiction ? text.fileValid : checking.legal}</b>{" "}
        {view.shuffle ? text.fileShuffled : text.fileUnshuffled}{" "}
        {proved ? `${checking.finished} ${describeOutcome(view, proved)}.` : checking.unfinished}
      </p>
      {claims.length > 0 && (
        <p class="note">
          <b>{checking.onlyClaimed}</b> {claims.join(" ")}
        </p>
      )}
    </>
  );
}

function describeClaim(view: TableView, claim: Outcome): string {
  const { checking } = pageWords();
  const seats = seatsOf(view.rules, ...claim.goats);
  const goats = seats.length > 0 ? ` ${words().table.goats(namesOf(view, seats), seats.length)}.` : "";
  if (claim.ending === Ending.ABANDONED) return seats.length > 0 ? goats : `${describeOutcome(view, claim)}.`;
  return `${checking.endings[Ending[claim.ending] as keyof typeof checking.endings] ?? ""}${goats}`.trim();
}
