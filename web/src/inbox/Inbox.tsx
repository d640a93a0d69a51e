import { isInPlay } from "../game/seating";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Invitation, InvitationKind } from "../gen/kozel/v1/people_pb";
import { words } from "../messages/language";
import { people } from "../net/api";
import { inbox } from "../net/inbox";
import { socket } from "../net/socket";
import { invalidate } from "../net/topics";
import { signedName } from "../players/names";
import { WaitNotices } from "../queue/WaitNotices";
import { ErrorMessage } from "../ui/ErrorMessage";
import { ErrorNotice, Notice } from "../ui/Notice";
import { goTo, path } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { BookedTable } from "./BookedTable";
import { Calls } from "./Calls";
import "./Inbox.css";

/** More would push the page out of sight. The rest come up as these are answered. */
const INVITATIONS_SHOWN = 2;

interface Props {
  atTable?: boolean;
  /** The page has a board, which needs the room. */
  brief?: boolean;
  /** The page shows the player's wait itself. */
  withoutWait?: boolean;
  /** A table whose invitation the page shows in its own way. */
  nextTableId?: string;
}

/** Shows the inbox's notices, except the ready check and what the current page shows anyway. */
export function Inbox({ atTable, brief, withoutWait, nextTableId }: Props) {
  const { site, matchmaking } = words();
  const { invitations, tables } = inbox.value;
  const here = path.value;
  const atHome = here === "/";
  const running = tables.find((table) => isInPlay(table) && here !== `/t/${table.id}`);
  const elsewhere = ({ id, tableId }: Invitation) =>
    here !== `/i/${id}` && here !== `/t/${tableId}` && tableId !== nextTableId;
  const refusal = socket.refusal.value;
  return (
    <div class={brief ? "inbox brief screen-only" : "inbox screen-only"}>
      {!atTable && refusal?.code === ErrorCode.TOO_MANY_SOCKETS && (
        <ErrorNotice fault={refusal} onRetry={socket.renew} />
      )}
      {running && !atHome && !(atTable && running.practice) && (
        <Notice actions={[[site.toYourTable, () => goTo(`/t/${running.id}`)]]}>
          {matchmaking.matchIsOn}
        </Notice>
      )}
      <BookedTable />
      <Calls />
      {!withoutWait && <WaitNotices brief={brief || atTable} />}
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
  const { matchmaking } = words();
  const { busy, fault, run } = useRequest();
  const answer = (accept: boolean) => () =>
    run(async () => {
      await people.answerInvitation({ invitationId: invitation.id, accept });
      invalidate("inbox", "people");
      if (accept && invitation.tableId) goTo(`/t/${invitation.tableId}`);
    });
  return (
    <>
      <Notice
        busy={busy}
        actions={[
          [matchmaking.decline, answer(false)],
          [matchmaking.accept, answer(true), "primary"],
        ]}
      >
        {describeInvitation(invitation)}
      </Notice>
      <ErrorMessage fault={fault} errorTexts={{ NOT_FOUND: matchmaking.invitationGone }} />
    </>
  );
}

export function describeInvitation({ kind, sender, pairName }: Invitation): string {
  const { invites } = words().matchmaking;
  const name = signedName(sender);
  if (kind === InvitationKind.TABLE) return invites.table(name);
  if (kind === InvitationKind.FRIEND) return invites.friend(name);
  return pairName ? invites.namedPair(name, pairName) : invites.pair(name);
}
