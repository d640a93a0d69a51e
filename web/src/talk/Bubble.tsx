import { useEffect, useState } from "preact/hooks";
import { signedName } from "../players/names";
import type { Conversation } from "./conversation";
import { textOf } from "./Remarks";

const BUBBLE_MS = 6000;

/** One player's newest remark, for a moment. Their seat places it and gives it its look. */
export function Bubble({ conversation, speakerId }: { conversation: Conversation; speakerId: string }) {
  const remarks = conversation.remarks.value;
  const newest = remarks?.filter(({ speaker }) => speaker?.id === speakerId).pop();
  const number = remarks && (newest?.number ?? BigInt(0));
  const [shownUpTo, setShownUpTo] = useState(number);
  useEffect(() => {
    // Remarks from before this page was opened get no bubble.
    if (shownUpTo === undefined) return setShownUpTo(number);
    if (number === undefined || number <= shownUpTo) return;
    const timer = setTimeout(() => setShownUpTo(number), BUBBLE_MS);
    return () => clearTimeout(timer);
  }, [number]);
  return (
    <div class="bubble" aria-live="polite">
      {newest && shownUpTo !== undefined && newest.number > shownUpTo && (
        <p key={`${number}`}>
          <span class="visually-hidden">{signedName(newest.speaker)}: </span>
          <bdi>{textOf(newest)}</bdi>
        </p>
      )}
    </div>
  );
}
