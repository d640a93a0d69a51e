import { useState } from "preact/hooks";
import { Face } from "../faces/Face";
import { MyFace } from "../faces/MyFace";
import { PairFaces } from "../faces/PairFaces";
import { InvitationKind, type ListMyPeopleResponse, type MyPair, Regard } from "../gen/kozel/v1/people_pb";
import { pageWords, words } from "../messages/language";
import { myId } from "../net/session";
import { FacePanel } from "../players/FacePanel";
import { partnerIn, playerName } from "../players/names";
import { describePartner, Presence } from "../players/Presence";
import { InviteDialog } from "./InviteDialog";
import "./PairsAndFriends.css";

export function PairsAndFriends({ mine }: { mine: ListMyPeopleResponse }) {
  const { people: text } = pageWords();
  const [inviting, setInviting] = useState<InvitationKind>();
  const friends = mine.people.filter(({ regard }) => regard === Regard.FRIEND);
  const invitePartner = (label: string, look: string) => (
    <button type="button" class={look} onClick={() => setInviting(InvitationKind.PAIR)}>
      {label}
    </button>
  );
  return (
    <div class="pairs-and-friends">
      {mine.pairs.length === 0 ? (
        <FacePanel faces={[<MyFace key="me" />, <Face key="partner" />]}>
          <p>{text.whyPair}</p>
          {invitePartner(text.invitePartner, "button primary")}
        </FacePanel>
      ) : (
        <section class="wood my-pairs">
          <h2>{text.pairs}</h2>
          <ul>
            {mine.pairs.map((one) => (
              <PairRow key={one.pair?.id} one={one} />
            ))}
          </ul>
          {invitePartner(text.anotherPartner, "button")}
        </section>
      )}
      <section class="stack">
        <h2>{text.friends}</h2>
        {friends.length === 0 ? (
          <p class="hint">{text.whyFriends}</p>
        ) : (
          <ul class="friend-faces">
            {friends.map(({ player, online }) => (
              <li key={player?.id}>
                <a href={`/players/${player?.id}`}>
                  <Face player={player} />
                  <b>{playerName(player)}</b>
                  <Presence online={online} />
                </a>
              </li>
            ))}
          </ul>
        )}
        <button type="button" class="button" onClick={() => setInviting(InvitationKind.FRIEND)}>
          {text.inviteFriend}
        </button>
      </section>
      {inviting && <InviteDialog kind={inviting} onClose={() => setInviting(undefined)} />}
    </div>
  );
}

function PairRow({ one }: { one: MyPair }) {
  const { pair, partnerOnline, partnerBanned } = one;
  const presence = describePartner(one);
  const partner = playerName(partnerIn(pair, myId.value));
  return (
    <li>
      <a href={`/pairs/${pair?.id}`}>
        <PairFaces pair={pair} />
        <span class="pair-caption">
          <b>{pair?.name || partner}</b>
          {pair?.name && <small>{words().site.partnerOf(partner)}</small>}
          {presence && <Presence online={partnerOnline && !partnerBanned} text={presence} />}
        </span>
      </a>
    </li>
  );
}
