import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Voiding, VoidingState } from "../gen/kozel/v1/voiding_pb";
import { formatDate } from "../messages/dates";
import { pageWords } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { invalidate } from "../net/topics";
import { playerName } from "../players/names";
import { Dialog } from "../ui/Dialog";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";

/** No hint is sent when the ratings have been worked out. */
const UNDER_WAY_POLL_MS = 2000;

export function isUnderWay({ state }: Voiding): boolean {
  return state === VoidingState.VOIDING || state === VoidingState.UNDOING;
}

/** The days of the first and the last of some matches. */
export function formatDays(matches: { firstMatchAt?: Timestamp; lastMatchAt?: Timestamp }): string {
  return [...new Set([matches.firstMatchAt, matches.lastMatchAt].map(formatDate))].join(" – ");
}

export function VoidingOpponents({ voiding: { opponents } }: { voiding: Voiding }) {
  return opponents.length > 0 ? (
    <span>
      {pageWords().voiding.opponents}: {opponents.map(playerName).join(", ")}
    </span>
  ) : null;
}

/** How a voiding stands, kept fresh while it is under way, and the button that undoes it. */
export function VoidingStatus({ voiding, children }: { voiding: Voiding; children?: ComponentChildren }) {
  const { voiding: text, moderation: shared } = pageWords();
  const { id, state, matches, othersTold, othersGained, ownCase } = voiding;
  const [undoing, setUndoing] = useState(false);
  const underWay = isUnderWay(voiding);
  useEffect(() => {
    if (!underWay) return;
    const poll = setInterval(() => document.hidden || invalidate("voidings"), UNDER_WAY_POLL_MS);
    return () => clearInterval(poll);
  }, [underWay]);
  const undo = async (typed: Typed) => {
    try {
      await moderation.undoVoiding({ voidingId: id, note: typed("note") });
      setUndoing(false);
    } finally {
      invalidate("voidings");
    }
  };
  const states: Record<string, (matches: number) => string> = text.states;
  const inForce = state === VoidingState.VOIDED;
  return (
    <>
      <b role="status">{states[VoidingState[state]]?.(matches)}</b>
      <span>{formatDays(voiding)}</span>
      {underWay && <span>{text.underWay}</span>}
      {inForce && <span>{text.told(othersTold, othersGained)}</span>}
      {children}
      {inForce && ownCase && <small>{text.ownCase}</small>}
      {inForce && !ownCase && (
        <button type="button" class="button" onClick={() => setUndoing(true)}>
          {text.undo}
        </button>
      )}
      {undoing && (
        <Dialog title={text.undo} onClose={() => setUndoing(false)}>
          <Form action={text.undo} danger onSubmit={undo}>
            <p>{text.undoWarning}</p>
            <Field name="note" label={shared.note} hint={shared.noteHint} maxLength={500} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
