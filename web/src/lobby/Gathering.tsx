import { useEffect } from "preact/hooks";
import { bearing, sideOf } from "../game/sides";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { patiently, useRequest } from "../net/request";
import { asGuest, me } from "../net/session";
import { Socket } from "../net/socket";
import { goTo } from "../site/route";
import { Trouble } from "../site/Trouble";
import { Invitation } from "./Invitation";
import { NameField, typedName } from "./NameField";
import { tellGame } from "./settings";
import { TableRules } from "./TableRules";

/** A table that waits for its players. `onChange` fetches it again. */
export function Gathering({ table, onChange }: { table: Table; onChange(): void }) {
  const { site, settings } = words();
  const { busy, fault, run } = useRequest();
  const seated = table.yourSeat !== undefined;
  const open = table.state === TableState.GATHERING;
  useFollowing(table.id, onChange);

  const sit = (event: SubmitEvent) => {
    event.preventDefault();
    const request = { tableId: table.id, seat: Number(event.submitter?.getAttribute("value")) };
    void run(() => asGuest(typedName.value, () => patiently(() => lobby.takeSeat(request)))).then(onChange);
  };
  const standUp = async () => {
    await lobby.leaveSeat({ tableId: table.id });
    goTo("/");
  };

  return (
    <div class="gathering">
      <header class="stack">
        {!seated && <p class="eyebrow">{site.invited}</p>}
        <h1>{tellGame(table.rules, settings)}</h1>
        <TableRules {...table} />
      </header>
      {seated && open && <Invitation tableId={table.id} />}
      <form class="stack" onSubmit={sit}>
        <NameField />
        {!seated && <h2>{site.chooseSeat}</h2>}
        <Trouble fault={fault} />
        <div class="board seating">
          {table.places.map((_, seat) => (
            <Chair key={seat} table={table} seat={seat} disabled={busy || !open} />
          ))}
        </div>
        <p class="hint" role="status">
          {table.rules?.pairs && open && site.partnersOpposite} {open ? site.startsWhenFull : site.starting}
        </p>
        {seated && open && (
          <button type="button" class="button" disabled={busy} onClick={() => run(standUp)}>
            {site.standUp}
          </button>
        )}
      </form>
    </div>
  );
}

function Chair({ table, seat, disabled }: { table: Table; seat: number; disabled: boolean }) {
  const { site, table: seatWords } = words();
  const { places, rules, yourSeat } = table;
  const place = places[seat];
  const partner = rules?.pairs ? places[(seat + 2) % 4]?.player : undefined;
  const where = `chair ${bearing(seat, 0, places.length)} side-${sideOf(rules, seat)}`;
  if (place?.player || place?.bot) {
    return (
      <div class={`${where} taken`}>
        <b>{place.player?.name ?? seatWords.botName(seat + 1)}</b>
        {seat === yourSeat && <small>{seatWords.you}</small>}
      </div>
    );
  }
  return (
    <button type="submit" class={where} value={seat} disabled={disabled}>
      <b>{yourSeat === undefined ? site.sitHere : site.freeSeat}</b>
      <small>{yourSeat === undefined ? partner && site.partnerOf(partner.name) : site.moveHere}</small>
    </button>
  );
}

/** A socket carries the session that it was opened with, so each player gets a new one. */
function useFollowing(tableId: string, onChange: () => void): void {
  const playerId = me.value?.id;
  useEffect(() => {
    if (!playerId) return;
    const socket: Socket = new Socket({
      greet: () => socket.send({ case: "follow", value: { tableId } }),
      receive: ({ body }) => body.case === "tableChanged" && onChange(),
    });
    socket.open();
    return () => socket.close();
  }, [tableId, playerId]);
}
