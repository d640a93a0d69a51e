import { Face } from "../faces/Face";
import { Page } from "../frame/Page";
import {
  type Invitation,
  InvitationKind,
  type ListMyPeopleResponse,
  Regard,
} from "../gen/kozel/v1/people_pb";
import { formatTime } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { people } from "../net/api";
import { hasAccount, me, sessionFault } from "../net/session";
import { invalidate } from "../net/topics";
import { AccountNeeded } from "../players/AccountNeeded";
import { PlayerLink } from "../players/Links";
import { setRegard, useMyPeople } from "../players/myPeople";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { useRequest } from "../ui/request";
import { PairsAndFriends } from "./PairsAndFriends";
import "./PeoplePage.css";

export function PeoplePage() {
  const { site } = words();
  const { people: text } = pageWords();
  const { value: mine, fault } = useMyPeople();
  return (
    <Page title={site.people} wide={hasAccount.value}>
      <h1>{text.title}</h1>
      {me.value !== undefined && !hasAccount.value && <AccountNeeded withPicture />}
      {me.value !== null && !mine && <Loading fault={fault ?? sessionFault.value} />}
      {mine && hasAccount.value && <PairsAndFriends mine={mine} />}
      {mine && (
        <div class="other-people">
          <Sent invitations={mine.sent.filter(({ kind }) => kind !== InvitationKind.TABLE)} />
          <MutedAndBlocked mine={mine} />
        </div>
      )}
    </Page>
  );
}

function Sent({ invitations }: { invitations: Invitation[] }) {
  const { people: text } = pageWords();
  const { busy, fault, run } = useRequest();
  if (invitations.length === 0) return null;
  const withdraw = (invitationId: string) =>
    run(() => people.answerInvitation({ invitationId }).finally(() => invalidate("people")));
  return (
    <section class="card stack">
      <h2>{text.sent}</h2>
      <ul class="people-rows">
        {invitations.map(({ id, kind, recipient, pairName: name, sentAt }) => (
          <li key={id}>
            <Face player={recipient} />
            <span>
              {recipient ? <PlayerLink player={recipient} /> : <a href={`/i/${id}`}>{text.link}</a>}
              <small>
                {kind === InvitationKind.PAIR ? text.asPartner : text.asFriend}
                {name && ` · ${name}`}
              </small>
              <small>{formatTime(sentAt)}</small>
            </span>
            <button type="button" class="button" disabled={busy} onClick={() => withdraw(id)}>
              {text.withdraw}
            </button>
          </li>
        ))}
      </ul>
      <ErrorMessage fault={fault} />
    </section>
  );
}

function MutedAndBlocked({ mine }: { mine: ListMyPeopleResponse }) {
  const { talk } = words();
  const { people: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const mutedAndBlocked = mine.people.filter(
    ({ regard }) => regard === Regard.MUTED || regard === Regard.BLOCKED,
  );
  if (mutedAndBlocked.length === 0) return null;
  return (
    <section class="card stack">
      <h2>{text.mutedAndBlocked}</h2>
      <ul class="people-rows">
        {mutedAndBlocked.map(({ player, regard }) => (
          <li key={player?.id}>
            <Face player={player} />
            <span>
              <PlayerLink player={player} />
              <small>{regard === Regard.MUTED ? text.muted : text.blocked}</small>
            </span>
            <button
              type="button"
              class="button"
              disabled={busy}
              onClick={() => run(() => setRegard(player?.id ?? "", Regard.UNSPECIFIED))}
            >
              {regard === Regard.MUTED ? talk.unmute : talk.unblock}
            </button>
          </li>
        ))}
      </ul>
      <ErrorMessage fault={fault} />
    </section>
  );
}
