import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Invitation, InvitationKind } from "../gen/kozel/v1/people_pb";
import { tellInvitation } from "../inbox/Inbox";
import { pageWords, words } from "../messages/language";
import { type Fault, people } from "../net/api";
import { hint } from "../net/listening";
import { useLoaded, useRequest } from "../net/request";
import { arrivalFault, hasAccount, me, myId } from "../net/session";
import { DeadEnd, Page } from "../site/Page";
import { goTo } from "../site/route";
import { inWords, Trouble, Waiting } from "../site/Trouble";
import { AccountNeeded } from "./AccountNeeded";
import { InvitationLink } from "./InviteDialog";

export function InvitationPage({ invitationId }: { invitationId: string }) {
  const { people: text } = pageWords();
  const { value, fault } = useLoaded(() => people.getInvitation({ invitationId }), invitationId);
  const invitation = value?.invitation;
  return (
    <Page title={text.invitation}>
      {fault?.code === ErrorCode.NOT_FOUND ? (
        <Gone fault={fault} />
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

function Gone({ fault }: { fault: Fault }) {
  return <DeadEnd>{inWords(fault, { NOT_FOUND: words().finding.invitationGone })}</DeadEnd>;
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
  if (fault?.code === ErrorCode.NOT_FOUND) return <Gone fault={fault} />;
  return (
    <>
      <p class="eyebrow">{text.invitation}</p>
      <h1>{tellInvitation(invitation)}</h1>
      {kind !== InvitationKind.TABLE && (
        <p>{kind === InvitationKind.PAIR ? text.whyPair : text.whyFriends}</p>
      )}
      {hasAccount.value || (me.value && tableId) ? (
        <>
          <Trouble fault={fault} />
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
