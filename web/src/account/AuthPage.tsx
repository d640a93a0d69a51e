import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { account } from "../net/api";
import { withRequestId } from "../net/requestId";
import { changeSession, fetchMe, hasAccount, me, refreshMe, sessionFault, setMe } from "../net/session";
import { Password } from "../players/Password";
import { AskForSignIn } from "../telegram/AskForSignIn";
import { useTelegram } from "../telegram/state";
import { localAddress } from "../ui/address";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { Loading } from "../ui/Loading";
import { goTo, visited } from "../ui/navigation";
import { isGuestInMatch } from "./guestMatch";
import { codeToShow, expectCode, showCode } from "./pendingCode";
import { RecoveryCode } from "./RecoveryCode";

const FORMS = { register: Register, "sign-in": SignIn, recover: Recover };

/** The page for registering, signing in or recovering an account. */
export function AuthPage({ form }: { form: keyof typeof FORMS }) {
  const { site } = words();
  const { account: text } = pageWords();
  const title = { register: site.register, "sign-in": site.signIn, recover: text.recover }[form];
  const ChosenForm = FORMS[form];

  if (codeToShow.value) {
    return (
      <Page title={title}>
        <RecoveryCode code={codeToShow.value} onKept={goBack} />
      </Page>
    );
  }
  return (
    <Page title={title}>
      <section class="stack narrow">
        <h1>{title}</h1>
        {me.value === undefined ? (
          <Loading fault={sessionFault.value} />
        ) : hasAccount.value && form !== "recover" ? (
          <>
            <p>{site.playingAs(me.value?.name ?? "")}</p>
            <a class="button" href="/account">
              {site.account}
            </a>
          </>
        ) : form !== "register" && isGuestInMatch() ? (
          <p class="note">{text.finishFirst}</p>
        ) : (
          <ChosenForm />
        )}
      </section>
    </Page>
  );
}

/** Returns to the page that needed the account, such as an invitation or a rated table. */
function goBack(): void {
  const from = visited
    .filter(({ pathname }) => !(pathname.slice(1) in FORMS) && !/^\/(account|telegram)/.test(pathname))
    .pop();
  goTo(from ? localAddress(from) : "/", "replaceState");
}

function Register() {
  const { account: text } = pageWords();
  // A guest's chat stays linked, and may be that of whoever had this browser before.
  const link = useTelegram().value?.link;
  const register = async (typed: Typed) => {
    const request = { name: typed("name").trim(), password: typed("password") };
    // Another tab may have made a guest, whose history is to be kept.
    await fetchMe();
    if (me.value?.guest) expectCode();
    const { player, recoveryCode } = await (me.value
      ? account.register(request)
      : withRequestId(account.signUp, request));
    if (me.value) setMe(player);
    else changeSession(player);
    showCode(recoveryCode);
  };
  return (
    <>
      <p>{text.whyAccount}</p>
      <div class="card">
        <Form action={words().site.register} errorTexts={{ BAD_NAME: text.badName }} onSubmit={register}>
          <Name hint={text.nameHint} defaultValue={me.value?.name} />
          <Password isNew />
          {link && (
            <p class="note">
              Telegram: {pageWords().telegram.linkedTo(link.label)}{" "}
              <a href="/calls">{pageWords().telegram.unlink}</a>
            </p>
          )}
        </Form>
      </div>
      <a class="link centred" href="/sign-in">
        {text.haveAccount}
      </a>
    </>
  );
}

function SignIn() {
  const { site } = words();
  const { account: text } = pageWords();
  const botName = useTelegram().value?.botName;
  const signIn = async (typed: Typed) => {
    const { player } = await account.signIn({ name: typed("name").trim(), password: typed("password") });
    changeSession(player);
    refreshMe();
    goBack();
  };
  return (
    <>
      <GuestWarning />
      <div class="card stack">
        <Form action={site.signIn} errorTexts={{ WRONG_PASSWORD: text.wrongSignIn }} onSubmit={signIn}>
          <Name />
          <Password />
        </Form>
        <a class="link centred" href="/recover">
          {text.forgot}
        </a>
      </div>
      <AskForSignIn botName={botName} />
      <a class="button" href="/register">
        {site.register}
      </a>
    </>
  );
}

function Recover() {
  const { account: text } = pageWords();
  const botName = useTelegram().value?.botName;
  const recover = async (typed: Typed) => {
    const request = {
      name: typed("name").trim(),
      recoveryCode: typed("code"),
      newPassword: typed("password"),
    };
    const { player, recoveryCode } = await account.recover(request);
    changeSession(player);
    refreshMe();
    showCode(recoveryCode);
  };
  return (
    <>
      {botName && (
        <div class="card stack">
          <p>{pageWords().telegram.ifLinked}</p>
          <AskForSignIn botName={botName} />
        </div>
      )}
      <p>{text.howToRecover}</p>
      <GuestWarning />
      <div class="card">
        <Form action={text.recoverAction} errorTexts={{ WRONG_PASSWORD: text.wrongCode }} onSubmit={recover}>
          <Name />
          <Field name="code" label={text.code} hint={text.codeHint} required maxLength={64} literal />
          <Password label={text.newPassword} isNew />
        </Form>
      </div>
      {botName === "" && <p class="hint">{text.noCode}</p>}
    </>
  );
}

function Name(props: { hint?: string; defaultValue?: string }) {
  const label = words().site.yourName;
  return <Field {...props} name="name" label={label} autocomplete="username" required maxLength={24} />;
}

function GuestWarning() {
  const { account: text } = pageWords();
  if (!me.value?.guest) return null;
  return (
    <p class="note">
      {text.guestWillBeLost(me.value.name)} <a href="/register">{text.keepHistory}</a>
    </p>
  );
}
