import { Face } from "../faces/Face";
import { Page } from "../frame/Page";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Invitation, InvitationKind } from "../gen/kozel/v1/people_pb";
import { describeInvitation } from "../inbox/Inbox";
import { describeFault } from "../messages/faults";
import { pageWords, words } from "../messages/language";
import { people } from "../net/api";
import type { Fault } from "../net/connect";
import { useResource } from "../net/resource";
import { hasAccount, me, myId, sessionFault } from "../net/session";
import { invalidate } from "../net/topics";
import { AccountNeeded } from "../players/AccountNeeded";
import { FacePanel, ReaderFace } from "../players/FacePanel";
import { DeadEnd } from "../ui/DeadEnd";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { InvitationLink } from "./InviteDialog";

export function InvitationPage({ invitationId }: { invitationId: string }) {
  const { people: text } = pageWords();
  const { value, fault } = useResource(() => people.getInvitation({ invitationId }), [invitationId]);
  const invitation = value?.invitation;
  return (
    <Page title={text.invitation}>
      {fault?.code === ErrorCode.NOT_FOUND ? (
        <Gone fault={fault} />
      ) : !invitation || me.value === undefined ? (
        <Loading fault={fault ?? sessionFault.value} />
      ) : (
        <section class="stack narrow">
          {invitation.sender?.id === myId.value ? (
            <>
              <FacePanel
                faces={[<ReaderFace key="me" />, <Face key="invited" player={invitation.recipient} />]}
              >
                <h1>{text.yourInvitation}</h1>
              </FacePanel>
              <InvitationLink invitation={invitation} />
            </>
          ) : (
            <InvitationAnswer invitation={invitation} />
          )}
        </section>
      )}
    </Page>
  );
}

function Gone({ fault }: { fault: Fault }) {
  return <DeadEnd>{describeFault(fault, { NOT_FOUND: words().matchmaking.invitationGone })}</DeadEnd>;
}

function InvitationAnswer({ invitation }: { invitation: Invitation }) {
  const { matchmaking } = words();
  const { people: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const { id, kind, tableId, recipient } = invitation;
  const answer = async (accept: boolean) => {
    // A link is not used up by somebody who merely does not want it.
    if (accept || recipient) await people.answerInvitation({ invitationId: id, accept });
    invalidate("inbox", "people");
    goTo(!accept ? "/" : tableId ? `/t/${tableId}` : "/people", "replaceState");
  };
  if (fault?.code === ErrorCode.NOT_FOUND) return <Gone fault={fault} />;
  return (
    <>
      <FacePanel
        faces={[
          <Face key="sender" player={invitation.sender} among={[me.value ?? undefined]} />,
          <ReaderFace key="me" />,
        ]}
      >
        <h1>{describeInvitation(invitation)}</h1>
        {kind !== InvitationKind.TABLE && (
          <p>{kind === InvitationKind.PAIR ? text.whyPair : text.whyFriends}</p>
        )}
      </FacePanel>
      {hasAccount.value || (me.value && tableId) ? (
        <>
          <ErrorMessage fault={fault} />
          <button
            type="button"
            class="button primary large"
            disabled={busy}
            onClick={() => run(() => answer(true))}
          >
            {matchmaking.accept}
          </button>
          <button type="button" class="button" disabled={busy} onClick={() => run(() => answer(false))}>
            {matchmaking.decline}
          </button>
        </>
      ) : (
        <AccountNeeded />
      )}
    </>
  );
}
