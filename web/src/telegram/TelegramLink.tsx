import { useEffect, useState } from "preact/hooks";
import { timeZone } from "../device/timeZone";
import type { TelegramLink } from "../gen/kozel/v1/telegram_pb";
import { language, pageWords } from "../messages/language";
import { hasAccount, me, myId } from "../net/session";
import { Password } from "../players/Password";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import type { Typed } from "../ui/Form";
import { Form } from "../ui/Form";
import { telegram } from "./api";
import { OpenBot } from "./OpenBot";
import { botAddress, useTelegram } from "./state";

/**
 * The way to be called in Telegram. It shows nothing if the site has no bot, or the player is called there.
 */
export function TelegramOffer({ primary, onLinked }: { primary?: boolean; onLinked?(): void }) {
  const { value } = useTelegram();
  const isCalled = !!value?.link && !value.link.blocked;
  useEffect(() => {
    if (isCalled) onLinked?.();
  }, [isCalled]);
  if (!value?.botName || !me.value || isCalled) return null;
  return value.link ? <Unblock botName={value.botName} /> : <LinkButton primary={primary} />;
}

/** The player's link, among the settings. It shows nothing if the site has no bot. */
export function TelegramSettings() {
  const { telegram: text } = pageWords();
  const { value, refresh } = useTelegram();
  const [confirming, setConfirming] = useState<TelegramLink>();
  if (!value?.botName || !me.value) return null;
  const { link, botName } = value;
  const unlink = () => telegram.unlinkTelegram({}).then(refresh);
  const confirm = async (typed: Typed) => {
    await telegram.confirmTelegramLink({ password: typed("password"), linkedAt: confirming?.linkedAt });
    setConfirming(undefined);
    refresh();
  };
  return (
    <section class="card stack">
      <h2>Telegram</h2>
      {link ? (
        <>
          <p role="status">{text.linkedTo(link.label)}</p>
          {link.blocked ? <Unblock botName={botName} /> : <p class="hint">{text.howToSignIn}</p>}
          {hasAccount.value && !link.confirmed && (
            <>
              <p class="note">{text.whyConfirm}</p>
              <button type="button" class="button" onClick={() => setConfirming(link)}>
                {text.confirm}
              </button>
            </>
          )}
          <ActionList actions={[{ label: text.unlink, act: unlink, warning: text.unlinkWarning }]} />
        </>
      ) : (
        <>
          <p>{text.pitch}</p>
          <LinkButton />
        </>
      )}
      {confirming && (
        <Dialog title={text.confirm} onClose={() => setConfirming(undefined)}>
          <p>{text.confirmWarning(confirming.label)}</p>
          <Form action={text.confirm} onSubmit={confirm}>
            <Password />
          </Form>
        </Dialog>
      )}
    </section>
  );
}

function LinkButton({ primary }: { primary?: boolean }) {
  const { telegram: text } = pageWords();

  return (
    <OpenBot
      key={`${myId.value} ${language.value}`}
      label={text.link}
      nextStep={text.pressStart}
      primary={primary}
      getUrl={() => telegram.startTelegramLink({ language: language.value, timeZone: timeZone() })}
    />
  );
}

function Unblock({ botName }: { botName: string }) {
  const { telegram: text } = pageWords();
  return (
    <>
      <p class="note">{text.blocked}</p>
      <a class="button" href={botAddress(botName)} target="_blank" rel="noreferrer">
        {text.openBot}
      </a>
    </>
  );
}
