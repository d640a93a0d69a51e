import { useState } from "preact/hooks";
import { MyFace } from "../faces/MyFace";
import { Page } from "../frame/Page";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords, words } from "../messages/language";
import { accountStatus, hasAccount, me, sessionFault } from "../net/session";
import { AccountNeeded } from "../players/AccountNeeded";
import { FacePanel, Neighbours } from "../players/FacePanel";
import { signedName } from "../players/names";
import { describeSanctionEnd } from "../sanctions/describe";
import { useTelegram } from "../telegram/state";
import { Confirm } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { ChangePassword, DeleteAccount, RenewCode } from "./AccountDialogs";
import { download } from "./download";
import { codeToShow } from "./pendingCode";
import { RecoveryCode } from "./RecoveryCode";
import { signOut } from "./signOut";
import "./AccountPage.css";

type OpenDialog = "password" | "code" | "signOut" | "everywhere" | "delete";

export function AccountPage({ renewing }: { renewing: boolean }) {
  const { site } = words();
  const { account: text } = pageWords();
  const [deleted, setDeleted] = useState(false);
  return (
    <Page title={site.account}>
      {me.value === undefined && <Loading fault={sessionFault.value} />}
      {me.value === null && (
        <section class="stack narrow">
          <FacePanel faces={<Neighbours />}>
            <h1>{site.account}</h1>
            <p role="status">{deleted ? text.deleted : text.signedOut}</p>
          </FacePanel>
          <a class="button primary" href="/sign-in">
            {site.signIn}
          </a>
          <a class="button" href="/register">
            {site.register}
          </a>
        </section>
      )}
      {me.value &&
        (codeToShow.value ? (
          <RecoveryCode code={codeToShow.value} />
        ) : (
          <AccountActions player={me.value} onDeleted={() => setDeleted(true)} />
        ))}
      {renewing && hasAccount.value && <RenewCode onClose={() => goTo("/account", "replaceState")} />}
    </Page>
  );
}

function AccountActions({ player, onDeleted }: { player: Player; onDeleted(): void }) {
  const { site } = words();
  const { account: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [asking, setAsking] = useState<OpenDialog>();
  const close = () => setAsking(undefined);
  const { moderator, mutedUntil } = accountStatus.value;
  const unlinks = useTelegram().value?.link ? pageWords().telegram.alsoUnlinks : "";

  const exportData = () => download({ file: { case: "export", value: true } });
  const link = (href: string, label: string) => (
    <li>
      <a href={href}>
        {label} <Icon name="forward" />
      </a>
    </li>
  );
  const item = (label: string, act: () => void, look?: string) => (
    <li>
      <button type="button" class={look} disabled={busy} onClick={act}>
        {label}
      </button>
    </li>
  );

  return (
    <section class="stack narrow">
      <div class="account-head">
        <FacePanel faces={<MyFace />}>
          <h1>{signedName(player)}</h1>
        </FacePanel>
      </div>
      {mutedUntil && (
        <p class="note">{pageWords().moderation.sanctions.mute.lasts(describeSanctionEnd(mutedUntil))}</p>
      )}
      {player.guest && <AccountNeeded why={text.whyAccount} />}
      <ul class="menu-list">
        {link(`/players/${player.id}`, text.myPage)}
        {link("/history", site.history)}
        {link("/calls", words().preferences.calls)}
        {moderator && link("/moderation", site.moderation)}
      </ul>
      <ErrorMessage fault={fault} />
      <ul class="menu-list">
        {!player.guest && item(text.changePassword, () => setAsking("password"))}
        {!player.guest && item(text.renewCode, () => setAsking("code"))}
        {item(text.exportData, () => run(exportData))}
        {item(site.signOut, () => setAsking("signOut"))}
        {!player.guest && item(text.signOutEverywhere, () => setAsking("everywhere"))}
        {item(text.deleteAccount, () => setAsking("delete"), "destructive")}
      </ul>
      {asking === "password" && <ChangePassword warning={unlinks} onClose={close} />}
      {asking === "code" && <RenewCode onClose={close} />}
      {asking === "delete" && <DeleteAccount player={player} onDeleted={onDeleted} onClose={close} />}
      {asking === "signOut" && (
        <Confirm
          action={site.signOut}
          warning={player.guest ? `${site.signOutWarning} ${unlinks}` : text.signOutWarning}
          onConfirm={() => run(signOut)}
          onClose={close}
        />
      )}
      {asking === "everywhere" && (
        <Confirm
          action={text.signOutEverywhere}
          warning={`${text.everywhereWarning} ${unlinks}`}
          onConfirm={() => run(() => signOut(true))}
          onClose={close}
        />
      )}
    </section>
  );
}
