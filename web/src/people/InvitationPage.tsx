import { DeadEnd, Page } from "../frame/Page";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Invitation, InvitationKind } from "../gen/kozel/v1/people_pb";
import { tellInvitation } from "../inbox/Inbox";
import { pageWords, words } from "../messages/language";
import { people } from "../net/api";
import { arrivalFault, hasAccount, me, myId } from "../net/session";
import { hint } from "../net/subscriptions";
import { AccountNeeded } from "../players/AccountNeeded";
import { inWords, Trouble, Waiting } from "../ui/ErrorMessage";
import { goTo } from "../ui/navigation";
import { useLoaded, useRequest } from "../ui/request";
import { InvitationLink } from "./InviteDialog";

export function InvitationPage({ invitationId }: { invitationId: string }) {
  const { finding } = words();
  const { people: text } = pageWords();
  const { value, fault } = useLoaded(() => people.getInvitation({ invitationId }), invitationId);
  const invitation = value?.invitation;
  return (
    <Page title={text.invitation}>
      {fault?.code === ErrorCode.NOT_FOUND ? (
        <DeadEnd>{inWords(fault, { NOT_FOUND: finding.invitationGone })}</DeadEnd>
      ) : !invitation || me.value === undefined ? (
        <Waiting fault={fault ?? arrivalFault.value} />
      ) : (
        <section class="stack narrow">
          {invitation.sender?.id === myId.value ? (
            <>
              <h1>{text.yourInvitation}</h1>
              <InvitationLink invitation={invitation} />
            </>
          ) : (
            <Offer invitation={invitation} />
          )}
        </section>
      )}
    </Page>
  );
}

function Offer({ invitation }: { invitation: Invitation }) {
  const { finding } = words();
  const { people: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const { id, kind, tableId, recipient } = invitation;
  const answer = async (accept: boolean) => {
    // A link is not used up by somebody who merely does not want it.
    if (accept || recipient) await people.answerInvitation({ invitationId: id, accept });
    hint();
    goTo(!accept ? "/" : tableId ? `/t/${tableId}` : "/people", "replaceState");
  };
  return (
    <>
      <p class="eyebrow">{text.invitation}</p>
      <h1>{tellInvitation(invitation)}</h1>
      {kind !== InvitationKind.TABLE && (
        <p>{kind === InvitationKind.PAIR ? text.whyPair : text.whyFriends}</p>
      )}
      {hasAccount.value || (me.value && tableId) ? (
        <>
          <Trouble fault={fault} rewording={{ NOT_FOUND: finding.invitationGone }} />
          <button
            type="button"
            class="button primary large"
            disabled={busy}
            onClick={() => run(() => answer(true))}
          >
            {finding.accept}
          </button>
          <button type="button" class="button" disabled={busy} onClick={() => run(() => answer(false))}>
            {finding.decline}
          </button>
        </>
      ) : (
        <AccountNeeded />
      )}
    </>
  );
}
