import { Face } from "../faces/Face";
import { isFree, occupantsOf } from "../game/seating";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { TableTop } from "./TableTop";

/** A table's picture for a list. The reader's seat, or else a free one, is at the bottom. */
export function SmallTable({ table }: { table: Table }) {
  const { places, rules, yourSeat } = table;
  const among = occupantsOf(table);
  return (
    <TableTop
      look="small"
      rules={{ players: places.length, pairs: !!rules?.pairs }}
      viewer={yourSeat ?? Math.max(0, places.findIndex(isFree))}
      chair={(seat) => ({ face: <Face player={among[seat]} bot={!!places[seat]?.bot} among={among} /> })}
    />
  );
}
