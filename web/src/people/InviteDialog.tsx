import { useEffect, useState } from "preact/hooks";
import { type Invitation, InvitationKind } from "../gen/kozel/v1/people_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords } from "../messages/language";
import { people } from "../net/api";
import { invalidate } from "../net/topics";
import { Named } from "../players/Links";
import { useMyPeople } from "../players/myPeople";
import { playerName } from "../players/names";
import { ShareLink } from "../share/ShareLink";
import { Dialog } from "../ui/Dialog";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { OneOf } from "../ui/OneOf";

interface Props {
  kind: InvitationKind;
  /** Without one, it asks for a name or makes a link. */
  player?: Player;
  onClose(): void;
}

export function InviteDialog({ kind, player, onClose }: Props) {
  const { people: text } = pageWords();
  const [byLink, setByLink] = useState(!player);
  const [sent, setSent] = useState<Invitation>();
  const toPair = kind === InvitationKind.PAIR;
  const isOpen = !!useMyPeople().value?.sent.some(({ id }) => id === sent?.id);
  const [wasOpenId, setWasOpenId] = useState("");
  // Whoever comes back from the messenger finds the new friend, and not a link that is used up.
  useEffect(() => {
    if (isOpen) setWasOpenId(sent?.id ?? "");
    else if (sent?.id === wasOpenId && !sent.recipient) onClose();
  }, [isOpen]);

  const invite = async (typed: Typed) => {
    const named = byLink ? undefined : { case: "name" as const, value: typed("name").trim() };
    const whom = player ? { case: "playerId" as const, value: player.id } : named;
    setSent((await people.invite({ kind, whom, pairName: typed("pairName").trim() })).invitation);
    invalidate("people", "inbox");
  };
  const errorTexts = {
    NOT_FOUND: text.noSuchName,
    PHRASES_ONLY: text.noNamingNow,
  };
  return (
    <Dialog title={toPair ? text.invitePartner : text.inviteFriend} onClose={onClose}>
      {sent?.recipient && (
        <p class="note good" role="status">
          {text.sentTo(playerName(sent.recipient))}
        </p>
      )}
      {sent && !sent.recipient && (
        <>
          <InvitationLink invitation={sent} />
          <button type="button" class="button" onClick={() => setSent(undefined)}>
            {text.anotherLink}
          </button>
        </>
      )}
      {!sent && (
        <Form action={byLink ? text.makeLink : text.send} errorTexts={errorTexts} onSubmit={invite}>
          {player ? (
            <Named player={player} />
          ) : (
            <OneOf
              label={text.how}
              options={[
                [true, text.byLink],
                [false, text.byName],
              ]}
              chosen={byLink}
              onChoose={setByLink}
            />
          )}
          {byLink && <p class="hint">{text.linkHint}</p>}
          {!byLink && !player && <Field name="name" label={text.theirName} required maxLength={24} />}
          {toPair && <Field name="pairName" label={text.pairName} hint={text.pairNameHint} maxLength={24} />}
        </Form>
      )}
    </Dialog>
  );
}

export function InvitationLink({ invitation }: { invitation: Invitation }) {
  const { people: text, share } = pageWords();
  const toPair = invitation.kind === InvitationKind.PAIR;
  const url = `${location.origin}/i/${invitation.id}`;
  return (
    <>
      <p role="status">{text.sendLink}</p>
      <ShareLink label={text.link} url={url} text={toPair ? share.bePartners : share.beFriends} />
    </>
  );
}
