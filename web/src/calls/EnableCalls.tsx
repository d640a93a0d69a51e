import { useEffect } from "preact/hooks";
import type { CallKind } from "../gen/kozel/v1/call_pb";
import { pageWords } from "../messages/language";
import { useTelegram } from "../telegram/state";
import { TelegramOffer } from "../telegram/TelegramLink";
import { Loading } from "../ui/Loading";
import { RequestButton } from "../ui/RequestButton";
import { calls } from "./api";
import { obstacle } from "./device";
import { PushOffer } from "./PushOffer";
import { useCallSettings } from "./settings";

interface Props {
  /** The call that the player is about to wait for. */
  kind: CallKind;
  /** Told as soon as it is known, and at each change. */
  onChange?(canBeCalled: boolean): void;
}

/** Gets a signed-in player a way to be called, and shows nothing once they have one. It needs `pageWords`. */
export function EnableCalls({ kind, onChange }: Props) {
  const { calls: text } = pageWords();
  const { value, fault, refresh } = useCallSettings();
  const telegram = useTelegram().value;

  const isKindOff = !!value?.settings?.kindsOff.includes(kind);
  const canBeCalled = value && value.addresses.length > 0 && !isKindOff;
  useEffect(() => {
    if (canBeCalled !== undefined) onChange?.(canBeCalled);
  }, [canBeCalled]);
  if (!value) return fault ? <Loading fault={fault} /> : null;

  if (isKindOff) {
    const turnOn = () => calls.changeCallSettings({ turnOn: [kind] }).then(refresh);
    return (
      <div class="stack">
        <p>{text.kindIsOff}</p>
        <RequestButton class="button primary" request={turnOn}>
          {text.turnOnAgain}
        </RequestButton>
      </div>
    );
  }
  if (value.addresses.some(({ thisSession, channel }) => thisSession || channel !== "push")) return null;

  const hasPush = value.pushKey.length > 0;
  const others = value.addresses.map(({ label }) => label || text.someBrowser);
  return (
    <div class="stack">
      {others.length > 0 && <p>{text.onlyElsewhere(others.join("; "))}</p>}
      {hasPush && <PushOffer primary={others.length === 0} />}
      {!hasPush && telegram && !telegram.botName && <p class="note">{text.siteHasNone}</p>}
      <TelegramOffer primary={!hasPush || !!obstacle.value} onLinked={refresh} />
    </div>
  );
}
