import { create } from "@bufbuild/protobuf";
import { Face } from "../faces/Face";
import { PlayerSchema } from "../gen/kozel/v1/player_pb";
import { Horns } from "./Horns";
import type { Seating } from "./names";

/** The face of whoever a seat belongs to, even if a bot has stood in for them. */
export function SeatFace({ seating, seat, horns }: { seating: Seating; seat: number; horns?: boolean }) {
  return <Face {...faceAt(seating, seat)}>{horns && <Horns />}</Face>;
}

export function faceAt({ seats }: Seating, seat: number) {
  const { player, bot } = seats[seat] ?? {};
  // In a match file players have no ids, and so no faces. Each such seat gets a made-up id.
  const among = seats.map((one, index) =>
    one.player?.id ? one.player : create(PlayerSchema, { id: `${index}`, name: "?" }),
  );
  return { player: among[seat], bot: !player && !!bot, among };
}
