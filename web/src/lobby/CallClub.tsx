import { useState } from "preact/hooks";
import { words } from "../messages/language";
import { clubs } from "../net/api";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";

export function CallClub({ tableId }: { tableId: string }) {
  const { matchmaking } = words();
  const { busy, fault, run } = useRequest();
  const [called, setCalled] = useState(false);
  const call = () => run(() => clubs.callClub({ tableId }).then(() => setCalled(true)));
  return (
    <>
      <button
        type="button"
        class="button primary"
        aria-live="polite"
        disabled={busy || called}
        onClick={call}
      >
        {called ? matchmaking.clubCalled : matchmaking.callClub}
      </button>
      <ErrorMessage fault={fault} />
    </>
  );
}
