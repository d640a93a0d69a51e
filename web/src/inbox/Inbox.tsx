import { isInPlay } from "../game/seating";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Invitation, InvitationKind } from "../gen/kozel/v1/people_pb";
import { words } from "../messages/language";
import { people } from "../net/api";
import { inbox } from "../net/inbox";
import { socket } from "../net/socket";
import { hint } from "../net/subscriptions";
import { signedName } from "../players/names";
import { QueueNews, WaitNotice } from "../queue/QueueStatus";
import { Trouble } from "../ui/ErrorMessage";
import { Notice, Refused } from "../ui/Notice";
import { goTo, path } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { Calls } from "./Calls";

/** More would push the page out of sight. The rest come up as these are answered. */
const INVITATIONS_SHOWN = 2;

interface Props {
  atTable?: boolean;
  /** A table whose invitation the page shows in its own way. */
  nextTableId?: string;
}

/** All that waits for the player, but for the ready check and what the page shows anyway. */
export function Inbox({ atTable, nextTableId }: Props) {
  const { site, finding } = words();
  const { queue, invitations, tables } = inbox.value;
  const here = path.value;
  const atHome = here === "/";
  const running = tables.find((table) => isInPlay(table) && here !== `/t/${table.id}`);
  const elsewhere = ({ id, tableId }: Invitation) =>
    here !== `/i/${id}` && here !== `/t/${tableId}` && tableId !== nextTableId;
  const refusal = socket.refusal.value;
  return (
    <div class="inbox">
      {!atTable && refusal?.code === ErrorCode.TOO_MANY_SOCKETS && (
        <Refused fault={refusal} onRetry={socket.renew} />
      )}
      {running && !atHome && !atTable && (
        <Notice replies={[[site.toYourTable, () => goTo(`/t/${running.id}`)]]}>{finding.matchIsOn}</Notice>
      )}
      <Calls />
      <QueueNews />
      {queue && !atHome && <WaitNotice place={queue} />}
      {invitations
        .filter(elsewhere)
        .slice(0, INVITATIONS_SHOWN)
        .map((invitation) => (
          <Invited key={invitation.id} invitation={invitation} />
        ))}
    </div>
  );
}

function Invited({ invitation }: { invitation: Invitation }) {
  const { finding } = words();
  const { busy, fault, run } = useRequest();
  const answer = (accept: boolean) => () =>
    run(async () => {
      await people.answerInvitation({ invitationId: invitation.id, accept });
      hint();
      if (accept && invitation.tableId) goTo(`/t/${invitation.tableId}`);
    });
  return (
    <>
      <Notice
        busy={busy}
        replies={[
          [finding.decline, answer(false)],
          [finding.accept, answer(true), "primary"],
        ]}
      >
        {tellInvitation(invitation)}
      </Notice>
      <Trouble fault={fault} rewording={{ NOT_FOUND: finding.invitationGone }} />
    </>
  );
}

export function tellInvitation({ kind, sender, pairName }: Invitation): string {
  const { invites } = words().finding;
  const name = signedName(sender);
  if (kind === InvitationKind.TABLE) return invites.table(name);
  if (kind === InvitationKind.FRIEND) return invites.friend(name);
  return pairName ? invites.namedPair(name, pairName) : invites.pair(name);
}
