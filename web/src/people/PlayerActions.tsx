import { useState } from "preact/hooks";
import { InvitationKind, Regard } from "../gen/kozel/v1/people_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords, words } from "../messages/language";
import { people } from "../net/api";
import { hasAccount, myId } from "../net/session";
import { invalidate } from "../net/topics";
import { BlockAndReport } from "../players/BlockAndReport";
import { setRegard, useMyPeople } from "../players/myPeople";
import { partnerIn } from "../players/names";
import { Confirm } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { InviteDialog } from "./InviteDialog";
import "../ui/Fold.css";

/** The actions on another player's page: befriend, pair up, mute, block and report. */
export function PlayerActions({ player, regard }: { player: Player; regard: Regard }) {
  const { talk } = words();
  const { people: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [asking, setAsking] = useState<"pair" | "unfriend">();
  const close = () => setAsking(undefined);
  const mine = useMyPeople().value;
  const sent = (to: InvitationKind) =>
    mine?.sent.some(({ kind, recipient }) => kind === to && recipient?.id === player.id);
  const paired = mine?.pairs.some(({ pair }) => partnerIn(pair, myId.value)?.id === player.id);
  const mayInvite = !!mine && hasAccount.value && !player.guest && regard !== Regard.BLOCKED;
  const befriend = () =>
    run(() =>
      people
        .invite({ kind: InvitationKind.FRIEND, whom: { case: "playerId", value: player.id } })
        .then(() => invalidate("people", "inbox")),
    );
  const button = (label: string, kind: InvitationKind, act: () => void) =>
    !sent(kind) && (
      <button type="button" class="button" disabled={busy} onClick={act}>
        {label}
      </button>
    );
  return (
    <>
      {(sent(InvitationKind.FRIEND) || sent(InvitationKind.PAIR)) && (
        <p class="note good" role="status">
          {text.sentTo(player.name)}
        </p>
      )}
      {mayInvite && (
        <div class="buttons wrapping">
          {regard !== Regard.FRIEND && button(text.befriend, InvitationKind.FRIEND, befriend)}
          {!paired && button(text.pairUp, InvitationKind.PAIR, () => setAsking("pair"))}
        </div>
      )}
      <ErrorMessage fault={fault} />
      <details class="fold" open={regard === Regard.MUTED || regard === Regard.BLOCKED}>
        <summary>{talk.blockOrReport}</summary>
        <div class="fields">
          <BlockAndReport player={player} regard={regard} />
          {regard === Regard.FRIEND && (
            <button type="button" class="button" disabled={busy} onClick={() => setAsking("unfriend")}>
              {text.unfriend}
            </button>
          )}
        </div>
      </details>
      {asking === "pair" && <InviteDialog kind={InvitationKind.PAIR} player={player} onClose={close} />}
      {asking === "unfriend" && (
        <Confirm
          action={text.unfriend}
          warning={text.unfriendWarning}
          onConfirm={() => run(() => setRegard(player.id, Regard.UNSPECIFIED))}
          onClose={close}
        />
      )}
    </>
  );
}
