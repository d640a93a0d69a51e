import { useState } from "preact/hooks";
import type { SheetRound } from "../gen/kozel/v1/score_sheet_pb";
import { pageWords } from "../messages/language";
import { Confirm } from "../ui/Dialog";
import { RoundDialog } from "./RoundDialog";
import type { Match } from "./Slate";
import { MAX_ROUNDS } from "./scoring";
import "./NextRound.css";

/** A longer one, such as two full names, gets smaller letters. */
const SHORT_NAME = 18;

/** Asks how the round ended. */
export function NextRound({ match, onRound }: { match: Match; onRound(round: SheetRound): void }) {
  const { score: text } = pageWords();
  const number = match.tally.lines.length + 1;
  // If another phone writes this round first, the form closes, or the round would be written twice.
  const [ending, setEnding] = useState<{ number: number; wentOut?: number }>();
  if (ending && ending.number !== number) setEnding(undefined);
  if (number > MAX_ROUNDS) return <p class="note">{text.full}</p>;
  return (
    <section class="stack tight">
      <h2>{text.whoWentOut(number)}</h2>
      <div class="round-ends">
        {match.names.map((name, side) => (
          <button
            key={side}
            type="button"
            class={`button side-${side}`}
            onClick={() => setEnding({ number, wentOut: side })}
          >
            <span data-long={name.length > SHORT_NAME || undefined}>{name}</span>
          </button>
        ))}
        <button type="button" class="button" data-fish onClick={() => setEnding({ number })}>
          {text.fish}
        </button>
      </div>
      {ending?.number === number && (
        <RoundDialog
          match={match}
          wentOut={ending.wentOut}
          onWrite={onRound}
          onClose={() => setEnding(undefined)}
        />
      )}
    </section>
  );
}

/** Rubs out the last of `rounds` lines, after asking. */
export function Undo({ rounds, onUndo }: { rounds: number; onUndo(): void }) {
  const { score: text } = pageWords();
  const [askedAt, setAskedAt] = useState<number>();
  if (askedAt !== undefined && askedAt !== rounds) setAskedAt(undefined);
  if (rounds === 0) return null;
  return (
    <>
      <button type="button" class="button" onClick={() => setAskedAt(rounds)}>
        {text.undo}
      </button>
      {askedAt === rounds && (
        <Confirm
          action={text.undo}
          warning={text.undoWarning(rounds)}
          onConfirm={onUndo}
          onClose={() => setAskedAt(undefined)}
        />
      )}
    </>
  );
}
