import { Face } from "../faces/Face";
import { MyFace } from "../faces/MyFace";
import { isFree, occupantsOf, seatsFor } from "../game/seating";
import { partnerSeat } from "../game/sides";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { myId } from "../net/session";
import { isGuest, playerName } from "../players/names";
import type { ChairLook } from "../seats/TableTop";

interface Options {
  /** The seat that is drawn at the bottom. */
  viewer: number;
  disabled: boolean;
  /** The seats whose players have been called back, and have yet to answer. */
  called?: number[];
}

/** Says how a seat of an open table looks to the reader, and whether they can take it. */
export function chairOf(table: Table, seat: number, { viewer, disabled, called }: Options): ChairLook {
  const { site, matchmaking, pool, talk, table: seatWords } = words();
  const { places, rules, yourSeat } = table;
  const place = places[seat];
  const among = occupantsOf(table);
  const seated = yourSeat !== undefined;
  if (place?.player || place?.bot) {
    const { player, bot, away, willBeCalled } = place;
    const labels = [
      seat === yourSeat ? seatWords.you : isGuest(player) && !willBeCalled && talk.guest,
      player?.id === table.hostId && matchmaking.host,
      called?.includes(seat) ? pool.beingCalled : away && (willBeCalled ? pool.toBeCalled : talk.offline),
    ];
    return {
      state: "taken",
      face:
        seat === yourSeat ? (
          <MyFace among={among} />
        ) : (
          <Face player={player} bot={!!bot} away={away} among={among} />
        ),
      name: player ? playerName(player) : seatWords.botName(seat + 1),
      detail: labels.filter(Boolean).join(" · "),
    };
  }
  const keptFor = place?.keptFor;
  const face = <Face player={keptFor} away={!!keptFor && keptFor.id !== myId.value} among={among} />;
  if (!seated && isFree(place) && places.filter(isFree).length <= table.heldSeats) {
    return { state: "kept", face, name: pool.held, detail: matchmaking.kept };
  }
  if (!seatsFor(table, myId.value).includes(seat)) {
    const name = keptFor ? playerName(keptFor) : site.freeSeat;
    return { state: "kept", face, name, detail: keptFor && matchmaking.kept };
  }
  if (seated) return { face, name: site.freeSeat, detail: site.moveHere, button: { disabled } };
  const partner = rules?.pairs ? places[partnerSeat(seat)]?.player : undefined;
  return {
    state: seat === viewer ? "yours" : undefined,
    face,
    name: site.sitHere,
    detail: keptFor ? matchmaking.keptForYou : partner && site.partnerOf(playerName(partner)),
    button: { disabled },
  };
}
