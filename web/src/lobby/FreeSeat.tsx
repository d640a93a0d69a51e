import { useState } from "preact/hooks";
import { placesToFree } from "../game/seating";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { signedName } from "../players/names";
import { Dialog } from "../ui/Dialog";
import { Trouble } from "../ui/ErrorMessage";
import { patiently, useRequest } from "../ui/request";

/** For a seat whose player has gone, has sat down twice, or is not coming to one more. */
export function FreeSeat({ table, onChange }: { table: Table; onChange(): void }) {
  const { finding, talk } = words();
  const { busy, fault, run } = useRequest();
  const [choosing, setChoosing] = useState(false);
  const places = placesToFree(table);
  const free = async (playerId?: string) => {
    await patiently(() => lobby.freeSeat({ tableId: table.id, playerId })).finally(onChange);
    setChoosing(false);
  };
  return (
    <>
      {places.length > 0 && (
        <button type="button" class="button" onClick={() => setChoosing(true)}>
          {finding.freeASeat}
        </button>
      )}
      {choosing && (
        <Dialog title={finding.freeASeat} onClose={() => setChoosing(false)}>
          <p class="hint">{places.length > 0 ? finding.freeHint : finding.nothingToFree}</p>
          <ul class="entries">
            {places.map(({ player, keptFor, away }) => {
              const whose = player ?? keptFor;
              return (
                <li key={whose?.id}>
                  <span>
                    <b>{signedName(whose)}</b>
                    <small>{keptFor ? finding.kept : away ? talk.offline : finding.seated}</small>
                  </span>
                  <button
                    type="button"
                    class="button"
                    aria-label={`${finding.free}: ${signedName(whose)}`}
                    disabled={busy}
                    onClick={() => run(() => free(whose?.id))}
                  >
                    {finding.free}
                  </button>
                </li>
              );
            })}
          </ul>
          <Trouble fault={fault} />
        </Dialog>
      )}
    </>
  );
}
