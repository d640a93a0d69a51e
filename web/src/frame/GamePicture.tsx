import { TileBlock } from "../board/TileFace";
import { Face } from "../faces/Face";
import { MyFace } from "../faces/MyFace";
import type { Player } from "../gen/kozel/v1/player_pb";
import { me } from "../net/session";
import { TableTop } from "../seats/TableTop";
import "./GamePicture.css";

/** A round's first moves: each tile's halves, its centre in half tiles, and its angle. */
const LINE = [
  [6, 3, -3, -0.5, 270],
  [1, 6, -1.5, 0, 180],
  [1, 1, 0, 0, 90],
  [1, 4, 1.5, 0, 0],
  [4, 5, 3, 0.5, 90],
] as const;

/** The made-up players, by seat. They have names only because `Face` draws a nameless one as deleted. */
const NEIGHBOURS = [0, 17, 2, 3].map((face) => ({ id: `${face}`, name: "-", face }) as Player);

/** A game in the courtyard, to head a page, with the near chair for the reader. */
export function GamePicture({ large }: { large?: boolean }) {
  const face = (seat: number) =>
    seat > 0 ? <Face player={NEIGHBOURS[seat]} /> : me.value ? <MyFace /> : <Face player={undefined} />;
  return (
    <div class={large ? "game-picture large-picture" : "game-picture"}>
      <TableTop rules={{ players: 4, pairs: true }} chair={(seat) => ({ face: face(seat) })}>
        <div class="first-moves">
          {LINE.map(([inner, outer, x, y, angle]) => (
            <div key={x} style={{ "--x": x, "--y": y }}>
              <TileBlock inner={inner} outer={outer} angle={angle} />
            </div>
          ))}
        </div>
      </TableTop>
    </div>
  );
}
