import type { Rung } from "../gen/kozel/v1/club_pb";
import { pageWords } from "../messages/language";
import { myId } from "../net/session";
import { PairLink } from "../players/Links";
import "../ui/figures.css";

export function Ladder({ rungs }: { rungs: Rung[] }) {
  const { clubs: text, tournaments } = pageWords();
  return (
    <section class="card stack tight">
      <h2>{text.ladder}</h2>
      <p class="hint">{rungs.length > 0 ? text.ladderOrder : text.noLadder}</p>
      {rungs.length > 0 && (
        <table class="figures">
          <thead>
            <tr>
              <th>{tournaments.pair}</th>
              <th>{tournaments.wins}</th>
              <th>{text.losses}</th>
              <th>{text.rating}</th>
            </tr>
          </thead>
          <tbody>
            {rungs.map(({ pair, wins, losses, rating }) => (
              <tr
                key={pair?.id}
                class={pair?.players.some(({ id }) => id === myId.value) ? "yours" : undefined}
              >
                <th scope="row">
                  <PairLink pair={pair} />
                </th>
                <td>{wins}</td>
                <td>{losses}</td>
                <td>{rating && `${rating.points}${rating.provisional ? "?" : ""}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
