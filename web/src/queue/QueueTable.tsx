import type { ComponentChildren } from "preact";
import { Face } from "../faces/Face";
import type { Player } from "../gen/kozel/v1/player_pb";
import { TableTop } from "../seats/TableTop";
import { Icon } from "../ui/Icon";
import { fillingOrder } from "./waitingCount";
import "./QueueTable.css";

interface Props {
  seats: number;
  /** How many are in, of whom the reader knows only `known`: themselves, and perhaps their partner. */
  filled: number;
  known: (Player | undefined)[];
  /** How many more may come. */
  called: number;
  /** The time, which lies on the table. */
  children: ComponentChildren;
}

/** A table that the queue is filling. */
export function QueueTable({ seats, filled, known, called, children }: Props) {
  const order = fillingOrder(seats, known.length);
  const face = (seat: number) => {
    const rank = order.indexOf(seat);
    if (known[rank]) return <Face player={known[rank]} />;
    if (rank >= filled + called) return <Face player={undefined} />;
    return (
      <span class={rank < filled ? "stranger" : "stranger may-come"}>
        <Icon name={rank < filled ? "person" : "bell"} />
      </span>
    );
  };
  return (
    <div class="queue-table">
      <TableTop rules={{ players: seats, pairs: seats === 4 }} chair={(seat) => ({ face: face(seat) })}>
        {children}
      </TableTop>
    </div>
  );
}
