import { Figure } from "../board/Figure";
import { TileRow } from "../board/TileFace";
import { hands, hanging, lines, sea, seaHands } from "../game/examples.json";
import type { Drawing } from "../messages/chapters";
import { pageWords, words } from "../messages/language";
import "./Example.css";

/** An example in the rules. Its numbers are in examples.json, which a test checks against the engine. */
export function Example({ drawing }: { drawing: Drawing }) {
  const { sheet } = words();
  const { rules } = pageWords();
  if (drawing === "hands" || drawing === "seaHands") {
    return (
      <div class="wood worths">
        {(drawing === "hands" ? hands : seaHands).map(({ tiles, worth }) => (
          <span key={tiles.join()}>
            <TileRow tiles={tiles} /> <b>{worth}</b>
          </span>
        ))}
      </div>
    );
  }
  if (drawing === "hanging") {
    const rows = hanging.map((row) => ({ left: row.left, cells: [row.worth, row.hanging, row.score] }));
    return <Rounds heads={[rules.points, rules.hanging, sheet.total]} rows={rows} />;
  }
  if (drawing === "sea") {
    const rows = sea.map((row) => ({
      left: row.left,
      cells: [row.worth, row.winner === 0 ? sheet.us : sheet.them, row.score.join(" : ")],
    }));
    return <Rounds heads={[rules.points, rules.winner, `${sheet.us} : ${sheet.them}`]} rows={rows} />;
  }
  return <Figure {...lines[drawing]} />;
}

function Rounds({
  heads,
  rows,
}: {
  heads: string[];
  rows: { left: string[]; cells: (string | number)[] }[];
}) {
  return (
    <div class="slate rounds">
      <table>
        <thead>
          <tr>
            {[pageWords().rules.left, ...heads].map((head) => (
              <th key={head}>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ left, cells }) => (
            <tr key={left.join()}>
              <td>
                <TileRow noWrap tiles={left} />
              </td>
              {heads.map((head, column) => (
                <td key={head}>{cells[column]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
