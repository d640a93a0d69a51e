import { useState } from "preact/hooks";
import { useCallsPossible } from "../calls/useCallsPossible";
import type { CallRequest } from "../gen/kozel/v1/queue_pb";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { ErrorMessage } from "../ui/ErrorMessage";
import { lazy } from "../ui/lazy";
import { useRequest } from "../ui/request";
import { timeAfter } from "./describe";
import { callMe } from "./search";

const CallDialog = lazy(async () => (await import("./CallDialog")).CallDialog);

interface Props {
  /** Empty for the queue. */
  tableId: string;
  call: CallRequest | undefined;
  label: string;
  /** Whether it is the screen's main action. */
  isMain?: boolean;
  withPartner?: boolean;
}

/** Offers to call the player, and says that the page may be closed only while a call would reach them. */
export function CallMe({ tableId, call, label, isMain, withPartner }: Props) {
  const { pool } = words();
  const { busy, fault, run } = useRequest();
  const [choosing, setChoosing] = useState(false);
  const isPossible = useCallsPossible();
  return (
    <>
      {call?.reachable ? (
        <>
          <p class="note good" role="status">
            <b>{pool.mayClose}</b> {pool.willCallUntil(timeAfter(call.secondsLeft, inbox.value.at))}
          </p>
          <ErrorMessage fault={fault} />
          <div class="buttons">
            <button type="button" class="button" onClick={() => setChoosing(true)}>
              {pool.otherTime}
            </button>
            <button
              type="button"
              class="button"
              disabled={busy}
              onClick={() => run(() => callMe(tableId, 0))}
            >
              {pool.doNotCall}
            </button>
          </div>
        </>
      ) : (
        <>
          {call && <p class="note">{pool.unreachable}</p>}
          {isPossible && (
            <button
              type="button"
              class={isMain ? "button primary large" : "button"}
              onClick={() => setChoosing(true)}
            >
              {label}
            </button>
          )}
          <p class="hint centred">{pool.stayHere}</p>
        </>
      )}
      {withPartner && isPossible && <p class="hint centred">{pool.partnerToo}</p>}
      {choosing && <CallDialog tableId={tableId} onClose={() => setChoosing(false)} />}
    </>
  );
}
