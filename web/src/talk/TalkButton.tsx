import { useEffect, useState } from "preact/hooks";
import { words } from "../messages/language";
import { Icon } from "../ui/Icon";
import type { Conversation } from "./conversation";
import { RemarkText } from "./Remarks";
import "./TalkButton.css";

const BUBBLE_MS = 6000;

export function TalkButton({ conversation, onOpen }: { conversation: Conversation; onOpen(): void }) {
  const { talk } = words();
  const unread = conversation.unread.value.length;
  return (
    <button
      type="button"
      class="plain"
      aria-label={unread ? talk.unread(unread) : talk.title}
      onClick={onOpen}
    >
      <Icon name="talk" />
      {unread > 0 && <span class="badge">{unread}</span>}
    </button>
  );
}

/** The newest remark lies over the board for a moment, and takes none of its room or its taps. */
export function Bubble({ conversation }: { conversation: Conversation }) {
  const remarks = conversation.remarks.value;
  const newest = remarks?.[remarks.length - 1];
  const number = remarks && (newest?.number ?? BigInt(0));
  const [shownUpTo, setShownUpTo] = useState(number);
  useEffect(() => {
    // What was said before this page came is no news.
    if (shownUpTo === undefined) return setShownUpTo(number);
    const timer = setTimeout(() => setShownUpTo(number), BUBBLE_MS);
    return () => clearTimeout(timer);
  }, [number]);
  return (
    <div class="bubble" aria-live="polite">
      {newest && shownUpTo !== undefined && newest.number > shownUpTo && (
        <p>
          <RemarkText remark={newest} />
        </p>
      )}
    </div>
  );
}
