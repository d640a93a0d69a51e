import { useState } from "preact/hooks";
import { reloadIfReachable } from "../device/reload";
import { words } from "../messages/language";

import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";

async function callClub(tableId: string): Promise<void> {
  const { clubs } = await import("../net/clubsApi").catch(async (thrown) => {
    await reloadIfReachable();
    throw thrown;
  });
  await clubs.callClub({ tableId });
}

/** A button that asks the club's members to come to its table. */
export function CallClub({ tableId }: { tableId: string }) {
  const { matchmaking } = words();
  const { busy, fault, run } = useRequest();
  const [called, setCalled] = useState(false);
  const call = () => run(() => callClub(tableId).then(() => setCalled(true)));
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
