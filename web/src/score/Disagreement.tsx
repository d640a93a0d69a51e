import { pageWords } from "../messages/language";
import { type Match, Slate } from "./Slate";
import { tallyOf } from "./scoring";
import { contentOf, edited, savedContent, withoutDraft } from "./tableCopy";
import type { TableSync } from "./tableSync";

/** This phone's sheet beside the site's, for the table to choose one. */
export function Disagreement({ sync, match }: { sync: TableSync; match: Match }) {
  const { score: text } = pageWords();
  const saved = { ...match, tally: tallyOf(match.rules, savedContent(sync.shown.game).rounds) };
  return (
    <>
      <p class="note" role="alert">
        {text.twoSheets}
      </p>
      <h2>{text.onThisPhone}</h2>
      <Slate match={match} whole />
      <button
        type="button"
        class="button"
        onClick={() => sync.change((copy) => edited(copy, contentOf(copy)))}
      >
        {text.keepOwn}
      </button>
      <h2>{text.onTheSite}</h2>
      <Slate match={saved} whole />
      <button type="button" class="button" onClick={() => sync.change(withoutDraft)}>
        {text.keepSaved}
      </button>
    </>
  );
}
