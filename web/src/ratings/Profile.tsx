import type { ComponentChildren } from "preact";
import { Matches } from "../archive/Matches";
import type { GetProfileResponse, HeadToHead, RatingChart } from "../gen/kozel/v1/rating_pb";
import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { PairLink, PlayerLink } from "../players/Links";
import type { Subject } from "../players/subject";
import { ShownProgress } from "../progress/ShownProgress";
import { Titles } from "../seasons/Titles";
import { Loading } from "../ui/Loading";
import { rating } from "./api";
import { Chart } from "./Chart";
import { LeaderPlace } from "./LeaderPlace";
import { ProfileSlate } from "./ProfileSlate";
import "./Profile.css";
import "../ui/sections.css";
import "../ui/figures.css";

interface Props {
  whose: Subject;
  own: boolean;
  faces: ComponentChildren;
  head: ComponentChildren;
  /** What the reader can do about them. It comes under the slate, and is there even if ratings are not. */
  children: ComponentChildren;
}

/** How a player or a pair has played. The game that they play most is on the slate. */
export function Profile({ whose, own, faces, head, children }: Props) {
  const { ratings: text } = pageWords();
  const { value: profile, fault } = useResource(() => rating.getProfile({ who: whose }), [myId.value], {
    topics: ["ratings"],
  });
  const matchesOf = ({ rating }: RatingChart) => rating?.matches ?? 0;
  const [main, ...others] = [...(profile?.charts ?? [])].sort(
    (one, other) => matchesOf(other) - matchesOf(one),
  );
  const notes = [profile && !main && text.unrated, own && !!profile?.matches && text.privateToo].filter(
    Boolean,
  );
  return (
    <>
      <ProfileSlate faces={faces}>
        {head}
        {main?.rating && <LeaderPlace whose={whose} variant={main.rating.variant} />}
        {main && <Chart chart={main} />}
        {!!profile?.matches && <Counts profile={profile} />}
      </ProfileSlate>
      {!profile && <Loading fault={fault} />}
      {notes.length > 0 && <small>{notes.join(" ")}</small>}
      <Titles whose={whose} />
      {children}
      {profile && <Details whose={whose} own={own} profile={profile} charts={others} />}
    </>
  );
}

function Details({
  whose,
  own,
  profile,
  charts,
}: {
  whose: Subject;
  own: boolean;
  profile: GetProfileResponse;
  charts: RatingChart[];
}) {
  const { ratings: text } = pageWords();
  return (
    <div class="sections profile-details">
      {charts.map((chart) => (
        <Chart key={chart.rating?.variant} chart={chart} />
      ))}
      {whose.case === "playerId" && <ShownProgress playerId={whose.value} own={own} />}
      {(profile.rivals.length > 0 || profile.againstYou) && (
        <section>
          <h2>{text.headToHead}</h2>
          <table class="figures">
            <thead>
              <tr>
                <th>{text.opponent}</th>
                <th>
                  <span>{text.wins}</span>
                </th>
                <th>
                  <span>{text.losses}</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {profile.againstYou && <HeadToHeadRow record={profile.againstYou} yours />}
              {profile.rivals
                .filter(({ opponent }) => opponent.value?.id !== profile.againstYou?.opponent.value?.id)
                .map((record) => (
                  <HeadToHeadRow key={record.opponent.value?.id} record={record} />
                ))}
            </tbody>
          </table>
        </section>
      )}
      <section class="stack">
        <h2>{text.history}</h2>
        <Matches whose={whose} none={<p class="hint">{text.noMatches}</p>} />
      </section>
    </div>
  );
}

function Counts({ profile }: { profile: GetProfileResponse }) {
  const { ratings: text } = pageWords();
  return (
    <dl class="counts">
      {(["matches", "wins", "goats", "fish"] as const).map((count) => (
        <div key={count}>
          <dt>{text[count]}</dt>
          <dd>{profile[count]}</dd>
        </div>
      ))}
    </dl>
  );
}

function HeadToHeadRow({
  record: { opponent, wins, losses },
  yours,
}: {
  record: HeadToHead;
  yours?: boolean;
}) {
  return (
    <tr class={yours ? "yours" : undefined}>
      <th scope="row">
        {yours ? (
          pageWords().ratings.againstYou
        ) : opponent.case === "pair" ? (
          <PairLink pair={opponent.value} face />
        ) : (
          <PlayerLink player={opponent.value} face />
        )}
      </th>
      <td>{wins}</td>
      <td>{losses}</td>
    </tr>
  );
}
