import { Matches } from "../archive/Matches";
import type { GetProfileResponse, HeadToHead } from "../gen/kozel/v1/rating_pb";
import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { PairLink, PlayerLink } from "../players/Links";
import type { Subject } from "../players/subject";
import { Loading } from "../ui/Loading";
import { rating } from "./api";
import { Chart } from "./Chart";
import "./Profile.css";
import "../ui/figures.css";

/** How a player or a pair has played. */
export function Profile({ whose, own }: { whose: Subject; own: boolean }) {
  const { ratings: text } = pageWords();
  const { value: profile, fault } = useResource(() => rating.getProfile({ who: whose }), [myId.value]);
  if (!profile) return <Loading fault={fault} />;
  return (
    <>
      {profile.matches > 0 && <Counts profile={profile} />}
      {profile.matches > 0 && own && <p class="hint">{text.privateToo}</p>}
      {profile.charts.map((chart) => (
        <Chart key={chart.rating?.variant} chart={chart} />
      ))}
      {profile.charts.length === 0 && <p class="hint">{text.unrated}</p>}
      {profile.charts.some((chart) => chart.rating?.provisional) && (
        <p class="hint">{text.provisionalNote}</p>
      )}
      {(profile.rivals.length > 0 || profile.againstYou) && (
        <section class="card">
          <h2>{text.headToHead}</h2>
          <table class="figures">
            <thead>
              <tr>
                <th>{text.opponent}</th>
                <th>{text.wins}</th>
                <th>{text.losses}</th>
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
      <h2>{text.history}</h2>
      <Matches whose={whose} none={<p class="hint">{text.noMatches}</p>} />
    </>
  );
}

function Counts({ profile }: { profile: GetProfileResponse }) {
  const { ratings: text } = pageWords();
  return (
    <dl class="card counts">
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
          <PairLink pair={opponent.value} />
        ) : (
          <PlayerLink player={opponent.value} />
        )}
      </th>
      <td>{wins}</td>
      <td>{losses}</td>
    </tr>
  );
}
