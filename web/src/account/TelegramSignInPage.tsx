import { useEffect, useState } from "preact/hooks";
import { Face } from "../faces/Face";
import { Page } from "../frame/Page";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords, words } from "../messages/language";
import { withRequestId } from "../net/requestId";
import { useResource } from "../net/resource";
import { changeSession, me, myId, refreshMe, sessionFault } from "../net/session";
import { FacePanel } from "../players/FacePanel";
import { Password } from "../players/Password";
import { AskForSignIn } from "../telegram/AskForSignIn";
import { telegram } from "../telegram/api";
import { readSignInLink, type SignInLink } from "../telegram/signInLink";
import { useTelegram } from "../telegram/state";
import { ErrorMessage } from "../ui/ErrorMessage";
import type { Typed } from "../ui/Form";
import { Form } from "../ui/Form";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { isGuestInMatch } from "./guestMatch";

/** The page that a button of the bot's opens. */
export function TelegramSignInPage({ hash }: { hash: string }) {
  const { telegram: text } = pageWords();
  const link = readSignInLink(hash);
  const { value, fault } = useResource(() => telegram.checkTelegramSignIn({ code: link.code }), []);
  const [signedIn, setSignedIn] = useState(false);
  const onSignedIn = () => (link.path ? goTo(link.path, "replaceState") : setSignedIn(true));
  return (
    <Page title={text.signInTitle}>
      <section class="stack narrow">
        <FacePanel faces={<Face player={value?.player} />}>
          <h1>{text.signInTitle}</h1>
        </FacePanel>
        {me.value === undefined ? (
          <Loading fault={sessionFault.value} />
        ) : fault?.code === ErrorCode.NOT_FOUND ? (
          <Expired path={link.path} />
        ) : !value?.player ? (
          <Loading fault={fault} />
        ) : signedIn ? (
          <SignedIn code={link.code} player={value.player} maySetPassword={value.maySetPassword} />
        ) : (
          <SignInButton link={link} player={value.player} onSignedIn={onSignedIn} />
        )}
      </section>
    </Page>
  );
}

function SignInButton({
  link,
  player,
  onSignedIn,
}: {
  link: SignInLink;
  player: Player;
  onSignedIn(): void;
}) {
  const { telegram: text, account } = pageWords();
  const { busy, fault, run } = useRequest();
  const other = me.value && me.value.id !== player.id ? me.value : undefined;
  const signIn = () =>
    run(async () => {
      try {
        await withRequestId(telegram.signInWithTelegram, { code: link.code, replaceSession: !!other });
        if (myId.value !== player.id) changeSession(player);
      } finally {
        // This follows a refusal too, since another tab may have signed somebody in.
        refreshMe();
      }
      onSignedIn();
    });
  // A call needs no second tap, unless that would sign somebody out. A link that was asked for waits for one,
  // so that nothing which only looks at it can spend it.
  const isAutomatic = !!link.path && !other;
  useEffect(() => (isAutomatic ? whenInSight(signIn) : undefined), []);
  if (isAutomatic && !fault) return <Loading />;
  if (fault?.code === ErrorCode.NOT_FOUND) return <Expired path={link.path} />;
  if (other && isGuestInMatch()) return <p class="note">{account.finishFirst}</p>;
  return (
    <>
      {other && (
        <p class="note">{other.guest ? account.guestWillBeLost(other.name) : text.signedInAs(other.name)}</p>
      )}
      <ErrorMessage fault={fault} />
      <button type="button" class="button primary large" disabled={busy} onClick={signIn}>
        {text.signInAs(player.name)}
      </button>
      {other ? (
        <a class="button" href="/">
          {text.stayAs(other.name)}
        </a>
      ) : (
        !link.path && <p class="hint">{text.ownBrowser}</p>
      )}
    </>
  );
}

/**
 * Calls `act` once the page is shown, which a prefetched page never is. Returns the function that cancels.
 */
function whenInSight(act: () => void): () => void {
  const cancel = () => document.removeEventListener("visibilitychange", check);
  const check = () => {
    if (document.hidden) return;
    cancel();
    act();
  };
  document.addEventListener("visibilitychange", check);
  check();
  return cancel;
}

function Expired({ path }: { path?: string }) {
  const { site } = words();
  const botName = useTelegram().value?.botName;
  const needsNoCode = !!path && !!me.value;
  useEffect(() => {
    if (needsNoCode) goTo(path, "replaceState");
  }, [needsNoCode]);
  if (needsNoCode) return <Loading />;
  return (
    <>
      <p role="alert">{pageWords().telegram.expired}</p>
      <AskForSignIn botName={botName} primary />
      <a class="button" href="/">
        {site.toHome}
      </a>
    </>
  );
}

function SignedIn({
  code,
  player,
  maySetPassword,
}: {
  code: string;
  player: Player;
  maySetPassword: boolean;
}) {
  const { telegram: text, account } = pageWords();
  const [step, setStep] = useState<"forgot" | "changed">();
  const change = async (typed: Typed) => {
    await telegram.setPasswordWithTelegram({ code, newPassword: typed("password") });
    setStep("changed");
  };
  if (step === "forgot" && maySetPassword) {
    return (
      <div class="card">
        <Form action={account.changePassword} onSubmit={change}>
          <Password label={account.newPassword} isNew />
        </Form>
      </div>
    );
  }
  return (
    <>
      <p class="note good" role="status">
        {step === "changed" ? account.passwordChanged : text.welcome(player.name)}
      </p>
      <button type="button" class="button primary large" onClick={() => goTo("/", "replaceState")}>
        {text.play}
      </button>
      {!player.guest && !step && (
        <button type="button" class="link centred" onClick={() => setStep("forgot")}>
          {account.forgot}
        </button>
      )}
      {step === "forgot" && (
        <p class="note" role="status">
          {text.cannotSetPassword} <a href="/recover">{account.recover}</a>
        </p>
      )}
    </>
  );
}
