import { Face } from "../faces/Face";
import { MyFace } from "../faces/MyFace";
import { PairFaces } from "../faces/PairFaces";
import { Page } from "../frame/Page";
import { placeholderPage } from "../frame/placeholderPage";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { Regard } from "../gen/kozel/v1/people_pb";
import { formatDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { ProfileEvidence } from "../moderation/lazyEvidence";
import { people } from "../net/api";
import { useResource } from "../net/resource";
import { accountStatus, myId } from "../net/session";
import { PlayerActions } from "../people/PlayerActions";
import { pairName, signedName } from "../players/names";
import { Presence } from "../players/Presence";
import { SanctionControls } from "../sanctions/SanctionControls";
import { DeadEnd } from "../ui/DeadEnd";
import { Profile } from "./Profile";
import "./ProfileSlate.css";

export function PlayerPage({ playerId }: { playerId: string }) {
  const { talk } = words();
  const { ratings: text, people: peopleText, moderation } = pageWords();
  const who = { case: "playerId", value: playerId } as const;
  const { value: found, fault } = useResource(() => people.getPlayer({ who }), [playerId, myId.value], {
    topics: ["people"],
  });
  const { player, regard = Regard.UNSPECIFIED, online = false } = found?.acquaintance ?? {};
  if (fault?.code === ErrorCode.NOT_FOUND || player?.name === "") {
    return (
      <Page title={talk.deletedPlayer}>
        <DeadEnd>{text.noPlayer}</DeadEnd>
      </Page>
    );
  }
  if (!found || !player) return placeholderPage(fault, text.noPlayer);
  const own = myId.value === playerId;
  return (
    <Page title={signedName(player)}>
      <Profile
        whose={who}
        own={own}
        faces={own ? <MyFace /> : <Face player={player} />}
        head={
          <header>
            <h1>{signedName(player)}</h1>
            <p class="hint">
              {text.since(formatDate(found.since))}{" "}
              {(online || regard === Regard.FRIEND) && <Presence online={online} />}
            </p>
          </header>
        }
      >
        {found.pairs.length > 0 && (
          <nav class="profile-links" aria-label={peopleText.pairs}>
            {found.pairs.map((pair) => (
              <a key={pair.id} href={`/pairs/${pair.id}`}>
                <PairFaces pair={pair} />
                <span class="two-lines">{pairName(pair)}</span>
              </a>
            ))}
          </nav>
        )}
        {myId.value && !own && <PlayerActions player={player} regard={regard} />}
        {accountStatus.value.moderator && !own && (
          <section class="card stack">
            <h2>{moderation.measures}</h2>
            <ProfileEvidence ids={[player.id]} />
            <SanctionControls
              whom={who}
              name={player.name}
              status={{ name: player.name, mutedUntil: found.mutedUntil, bannedUntil: found.bannedUntil }}
            />
          </section>
        )}
      </Profile>
    </Page>
  );
}
