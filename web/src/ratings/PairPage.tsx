import { useState } from "preact/hooks";
import { Face } from "../faces/Face";
import { Page } from "../frame/Page";
import { isNotFound, placeholderPage } from "../frame/placeholderPage";
import { ChallengeButton, ChallengeDialog } from "../meetings/arranged/Challenge";
import { formatDate } from "../messages/dates";
import { pageWords } from "../messages/language";
import { ProfileEvidence } from "../moderation/lazyEvidence";
import { people } from "../net/api";
import { useResource } from "../net/resource";
import { accountStatus, myId } from "../net/session";
import { PairActions } from "../people/PairActions";
import { PlayerLink } from "../players/Links";
import { pairName } from "../players/names";
import { SanctionControls } from "../sanctions/SanctionControls";
import { Profile } from "./Profile";
import { ProfileSlate } from "./ProfileSlate";
import "./ProfileSlate.css";

export function PairPage({ pairId }: { pairId: string }) {
  const { ratings: text, moderation } = pageWords();
  const { value: found, fault } = useResource(() => people.getPair({ pairId }), [pairId], {
    topics: ["people"],
  });
  const [challenging, setChallenging] = useState(false);
  const who = { case: "pairId", value: pairId } as const;
  const pair = found?.pair;
  if (!pair || isNotFound(fault)) return placeholderPage(fault, text.noPair);
  const own = pair.players.some(({ id }) => id === myId.value);
  const actions = !found.parted && (
    <>
      {own && <PairActions pair={pair} />}
      {challenging && <ChallengeDialog pair={pair} onClose={() => setChallenging(false)} />}
      {accountStatus.value.moderator && !own && (
        <section class="card stack">
          <h2>{moderation.measures}</h2>
          <ProfileEvidence ids={pair.players.map(({ id }) => id)} />
          <SanctionControls whom={who} name={pairName(pair)} status={{ name: pair.name }} />
        </section>
      )}
    </>
  );
  const faces = pair.players.map((player) => <Face key={player.id} player={player} among={pair.players} />);
  const head = (
    <>
      <header>
        <h1>{pairName(pair)}</h1>
        <p class="hint">{found.parted ? text.parted : text.pairSince(formatDate(found.since))}</p>
        <p class="profile-links">
          {pair.players.map((player) => (
            <PlayerLink key={player.id} player={player} />
          ))}
        </p>
      </header>
      {!own && !found.parted && <ChallengeButton pair={pair} onOpen={() => setChallenging(true)} />}
    </>
  );
  return (
    <Page title={pairName(pair)}>
      {pair.players.some(({ name }) => !name) ? (
        <>
          <ProfileSlate faces={faces}>{head}</ProfileSlate>
          <p class="hint">{text.pairDeleted}</p>
          {actions}
        </>
      ) : (
        <Profile whose={who} own={own} faces={faces} head={head}>
          {actions}
        </Profile>
      )}
    </Page>
  );
}
