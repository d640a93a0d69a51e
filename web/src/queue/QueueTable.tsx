import type { ComponentChildren } from "preact";
import { Face } from "../faces/Face";
import type { Player } from "../gen/kozel/v1/player_pb";
import { TableTop } from "../seats/TableTop";
import { Icon } from "../ui/Icon";
import { fillingOrder } from "./waitingCount";
import "./QueueTable.css";

interface Props {
  /** How many are in, of whom the reader knows only `known`: themselves, and perhaps their partner. */
  filled: number;
  known: (Player | undefined)[];
  /** How many more may come. */
  called: number;
  /** The time, which lies on the table. */
  children: ComponentChildren;
}

/** A table that the queue is filling. */
export function QueueTable(props: Props) {
  const order = fillingOrder(props.known.length);
  const chair = (seat: number) => ({ face: faceAt(order.indexOf(seat), props) });
  return (
    <div class="queue-table">
      <TableTop rules={{ players: 4, pairs: true }} chair={chair}>
        {props.children}
      </TableTop>
    </div>
  );
}

/** Those who have confirmed a match. They have no chairs or sides: any of them may be the reader's partner. */
export function ReadyRow({ seats, ...props }: Props & { seats: number }) {
  return (
    <div class="queue-table ready-row wood">
      {props.children}
      <div>{Array.from({ length: seats }, (_, rank) => faceAt(rank, props))}</div>
    </div>
  );
}

function faceAt(rank: number, { filled, known, called }: Props) {
  if (known[rank]) return <Face player={known[rank]} />;
  if (rank >= filled + called) return <Face player={undefined} />;
  return (
    <span class={rank < filled ? "stranger" : "stranger may-come"}>
      <Icon name={rank < filled ? "person" : "bell"} />
    </span>
  );
}
