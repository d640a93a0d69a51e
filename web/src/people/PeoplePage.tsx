import { useState } from "preact/hooks";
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
import { hasAccount, me, myId, sessionFault } from "../net/session";
import { invalidate } from "../net/topics";
import { AccountNeeded } from "../players/AccountNeeded";
import { PlayerLink } from "../players/Links";
import { setRegard, useMyPeople } from "../players/myPeople";
import { pairName, partnerIn, playerName } from "../players/names";
import { describePartner, Presence } from "../players/Presence";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { useRequest } from "../ui/request";
import { InviteDialog } from "./InviteDialog";

export function PeoplePage() {
  const { site } = words();
  const { people: text } = pageWords();
  const { value: mine, fault } = useMyPeople();
  return (
    <Page title={site.people}>
      <h1>{text.title}</h1>
      {me.value !== undefined && !hasAccount.value && <AccountNeeded />}
      {me.value !== null && !mine && <Loading fault={fault ?? sessionFault.value} />}
      {mine && hasAccount.value && <PairsAndFriends mine={mine} />}
      {mine && <Sent invitations={mine.sent.filter(({ kind }) => kind !== InvitationKind.TABLE)} />}
      {mine && <MutedAndBlocked mine={mine} />}
    </Page>
  );
}

function PairsAndFriends({ mine }: { mine: ListMyPeopleResponse }) {
  const { site } = words();
  const { people: text } = pageWords();
  const [inviting, setInviting] = useState<InvitationKind>();
  const friends = mine.people.filter(({ regard }) => regard === Regard.FRIEND);
  return (
    <>
      <section class="card stack">
        <h2>{text.pairs}</h2>
        {mine.pairs.length === 0 && <p class="hint">{text.whyPair}</p>}
        <ul class="menu-list">
          {mine.pairs.map((one) => (
            <li key={one.pair?.id}>
              <a href={`/pairs/${one.pair?.id}`}>
                <span>
                  <b>{pairName(one.pair)}</b>
                  <small>
                    {site.partnerOf(playerName(partnerIn(one.pair, myId.value)))}{" "}
                    {describePartner(one) && (
                      <Presence
                        online={one.partnerOnline && !one.partnerBanned}
                        text={describePartner(one)}
                      />
                    )}
                  </small>
                </span>
                <Icon name="forward" />
              </a>
            </li>
          ))}
        </ul>
        <button
          type="button"
          class={mine.pairs.length > 0 ? "button" : "button primary"}
          onClick={() => setInviting(InvitationKind.PAIR)}
        >
          {text.invitePartner}
        </button>
      </section>
      <section class="card stack">
        <h2>{text.friends}</h2>
        {friends.length === 0 && <p class="hint">{text.whyFriends}</p>}
        <ul class="menu-list">
          {friends.map(({ player, online }) => (
            <li key={player?.id}>
              <a href={`/players/${player?.id}`}>
                <b>{playerName(player)}</b>
                <Presence online={online} />
                <Icon name="forward" />
              </a>
            </li>
          ))}
        </ul>
        <button type="button" class="button" onClick={() => setInviting(InvitationKind.FRIEND)}>
          {text.inviteFriend}
        </button>
      </section>
      {inviting && <InviteDialog kind={inviting} onClose={() => setInviting(undefined)} />}
    </>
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
      <ul class="entries">
        {invitations.map(({ id, kind, recipient, pairName: name, sentAt }) => (
          <li key={id}>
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
      <ul class="entries">
        {mutedAndBlocked.map(({ player, regard }) => (
          <li key={player?.id}>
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
