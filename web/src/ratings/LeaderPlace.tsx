import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import type { Subject } from "../players/subject";
import { Cup } from "../ui/Cup";
import { Icon } from "../ui/Icon";
import { rating } from "./api";
import "./LeaderPlace.css";

/** A player's or pair's place, if it is on the leaderboard's first page. The first has a cup. */
export function LeaderPlace({ whose, variant }: { whose: Subject; variant: string }) {
  const { ratings: text } = pageWords();
  const pairs = whose.case === "pairId";
  const { value } = useResource(() => rating.getLeaderboard({ variant, pairs }), [variant, pairs], {
    topics: ["ratings"],
  });
  const rank = value?.leaders.find(({ who }) => who.value?.id === whose.value)?.rank;
  if (!rank) return null;
  return (
    <a
      class={rank === 1 ? "leader-place champion" : "leader-place"}
      href={`/leaders/${pairs ? "pairs" : "players"}/${variant}`}
    >
      {rank === 1 ? <Cup /> : <Icon name="podium" />}
      {text.leaderPlace(rank)}
    </a>
  );
}
