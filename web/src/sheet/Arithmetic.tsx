import { TileRow } from "../board/TileFace";
import { seatsOf } from "../game/sides";
import { pips } from "../game/tile";
import type { Round } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { describeRoundEnd } from "../match/describe";
import { nameOf, sideClass, sideName, sidesInOrder } from "../match/names";
import { words } from "../messages/language";
import { explainRound, explainSide } from "./explain";
import "./Arithmetic.css";

/** How one round came to its line on the score sheet. */
export function Arithmetic({ view, round }: { view: TableView; round: Round }) {
  const { sheet } = words();
  const line = round.showdown?.line;
  if (!line) return null;
  const whole = explainRound(line, view.rules, sheet);
  return (
    <div class="arithmetic">
      <p>
        <b>{describeRoundEnd(view, round)}</b>
      </p>
      {sidesInOrder(view).map((side) => (
        <section key={side} class={sideClass(view, side)}>
          {view.rules?.pairs && <b>{sideName(view, side)}</b>}
          {seatsOf(view.rules, side).map((seat) => {
            const tiles = round.showdown?.left[seat]?.tiles ?? [];
            return (
              <div key={seat} class="held">
                <span class="one-line">{nameOf(view, seat)}</span>
                <TileRow tiles={tiles} />
                {line.worth[seat] !== pips(tiles) && <small>{sheet.lone}</small>}
                <b>{line.worth[seat]}</b>
              </div>
            );
          })}
          <p>{explainSide(line, side, view.rules, sheet).join(" ")}</p>
        </section>
      ))}
      {whole && <p>{whole}</p>}
    </div>
  );
}
