import { useEffect, useRef, useState } from "preact/hooks";
import type { Player } from "../gen/kozel/v1/player_pb";
import { formatTime } from "../messages/dates";
import { pageWords } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { useResource } from "../net/resource";
import { PlayerLink } from "../players/Links";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { VoidForm } from "./VoidForm";
import { isUnderWay, VoidingOpponents, VoidingStatus } from "./VoidingStatus";

interface Props {
  playerId: string;
  /** The matches are those that the two played as partners. */
  partnerId?: string;
  /** Otherwise, they are those that the player played against these. */
  winners?: readonly Player[];
  /** Called when the ratings have been worked out again. */
  onChanged?(): void;
}

/** The voidings of some players' matches, and the button that starts another. */
export function VoidControls({ playerId, partnerId, winners, onChanged }: Props) {
  const { voiding: text } = pageWords();
  const [open, setOpen] = useState(false);
  const { value, fault } = useResource(
    () => moderation.listVoidings({ playerId, partnerId }),
    [playerId, partnerId],
    { topics: ["voidings"] },
  );
  const settled = value?.voidings.flatMap((one) => (isUnderWay(one) ? [] : [one.id, one.state])).join();
  const lastSettled = useRef(settled);
  useEffect(() => {
    if (lastSettled.current !== undefined) onChanged?.();
    lastSettled.current = settled;
  }, [settled]);
  return (
    <div class="stack">
      {value?.voidings.map((voiding) => (
        <div key={voiding.id} class="note stack tight">
          <VoidingStatus voiding={voiding}>
            <VoidingOpponents voiding={voiding} />
            <small>
              {formatTime(voiding.at)} · <PlayerLink player={voiding.moderator} />
            </small>
          </VoidingStatus>
        </div>
      ))}
      <ErrorMessage fault={fault} />
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {text.open}
      </button>
      {open && (
        <Dialog title={text.title} onClose={() => setOpen(false)}>
          <VoidForm {...{ playerId, partnerId, winners }} onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </div>
  );
}
