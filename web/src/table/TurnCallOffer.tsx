import { useState } from "preact/hooks";
import { EnableCalls } from "../calls/EnableCalls";
import { useCallSettings } from "../calls/settings";
import { useCallsPossible } from "../calls/useCallsPossible";
import { CallKind } from "../gen/kozel/v1/call_pb";
import { pageWords, words } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import "./MissedMoves.css";

/** Offers calls to a player who has lost a turn, unless they have them, or have turned this kind off. */
export function TurnCallOffer({ onClose }: { onClose(): void }) {
  const { share: text } = pageWords();
  const { value } = useCallSettings();
  const isPossible = useCallsPossible();
  const [dialog, setDialog] = useState<"open" | "seen">();
  if (!isPossible || !value || value.settings?.kindsOff.includes(CallKind.MY_TURN)) return null;
  const canBeCalled = value.addresses.length > 0;
  if (canBeCalled && !dialog) return null;
  return (
    <div class="missed">
      <p role="status">
        {canBeCalled ? (
          text.willBeCalled
        ) : (
          <button type="button" class="link" onClick={() => setDialog("open")}>
            {text.callMeToMyTurn}
          </button>
        )}
      </p>
      <button type="button" class="plain" aria-label={words().site.close} onClick={onClose}>
        <Icon name="close" />
      </button>
      {dialog === "open" && !canBeCalled && (
        <Dialog title={text.callMeToMyTurn} onClose={() => setDialog("seen")}>
          <p>{text.whyCalled}</p>
          <EnableCalls kind={CallKind.MY_TURN} />
        </Dialog>
      )}
    </div>
  );
}
