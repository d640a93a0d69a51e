import { timestampDate } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";
import { askToBeCalled, obstacle } from "../calls/device";
import { EnableCalls } from "../calls/EnableCalls";
import { CallKind } from "../gen/kozel/v1/call_pb";
import { pageWords } from "../messages/language";
import { siteInfo } from "../net/session";
import { hall } from "../net/subscriptions";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { HOUR_SECONDS, restOfEvening } from "./callTimes";
import { timeAfter } from "./describe";
import { callMe } from "./search";

/** Asks for how long the player wants to be called, and then, if need be, for a way to reach them. */
export function CallDialog({ tableId, onClose }: { tableId: string; onClose(): void }) {
  const { waiting } = pageWords();
  const { busy, fault, run } = useRequest();
  const [canBeCalled, setCanBeCalled] = useState<boolean>();
  const [chosen, setChosen] = useState<"hour" | "evening">();
  const endsAt = (hall.value ?? siteInfo.value)?.evening?.endsAt;
  const seconds = { hour: HOUR_SECONDS, evening: restOfEvening(new Date(), endsAt && timestampDate(endsAt)) };
  // A browser that cannot be asked has to say so before anything is promised.
  const needsSetUp = canBeCalled === false && (!!chosen || !!obstacle.value);

  useEffect(() => {
    if (!chosen || !canBeCalled) return;
    void run(() => callMe(tableId, seconds[chosen] ?? HOUR_SECONDS).then(onClose)).then(() =>
      setChosen(undefined),
    );
  }, [chosen, canBeCalled]);

  const option = (span: keyof typeof seconds, look: string) => {
    const choose = () => {
      // A browser shows its question only in answer to a tap.
      if (!canBeCalled) void askToBeCalled();
      setChosen(span);
    };
    return (
      seconds[span] && (
        <button
          type="button"
          class={`button large ${look}`}
          disabled={busy || !!chosen || canBeCalled === undefined}
          onClick={choose}
        >
          <span>
            {waiting.spans[span]}
            <small>{waiting.until(timeAfter(seconds[span], Date.now()))}</small>
          </span>
        </button>
      )
    );
  };
  return (
    <Dialog title={needsSetUp ? waiting.howTitle : waiting.callTitle} onClose={onClose}>
      {!needsSetUp && (
        <>
          <p>{tableId ? waiting.aboutTableCall : waiting.aboutCall}</p>
          <ErrorMessage fault={fault} />
          {option("hour", "primary")}
          {option("evening", "")}
        </>
      )}
      {/* It is also shown to a player who can be called, to warn them if calls reach only another device. */}
      <div hidden={!needsSetUp && canBeCalled === false}>
        <EnableCalls kind={CallKind.ENOUGH_PLAYERS} onChange={setCanBeCalled} />
      </div>
    </Dialog>
  );
}
