import { useState } from "preact/hooks";
import { Regard } from "../gen/kozel/v1/people_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { words } from "../messages/language";
import { Confirm } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { setRegard } from "./myPeople";
import { signedName } from "./names";
import { ReportDialog } from "./ReportDialog";

interface Props {
  player: Player;
  regard: Regard;
  /** Where they met, for a report. */
  tableId?: string;
}

/** The buttons to mute, block and report a player. */
export function BlockAndReport({ player, regard, tableId }: Props) {
  const { talk } = words();
  const { busy, fault, run } = useRequest();
  const [asking, setAsking] = useState<"mute" | "block" | "report">();
  const close = () => setAsking(undefined);
  const set = (to: Regard) => () => run(() => setRegard(player.id, to));
  const button = (label: string, act: () => void) => (
    <button type="button" class="button" disabled={busy} onClick={act}>
      {label}
    </button>
  );
  const name = signedName(player);
  const mute = regard === Regard.FRIEND ? () => setAsking("mute") : set(Regard.MUTED);
  return (
    <>
      <div class="buttons wrapping">
        {regard === Regard.MUTED
          ? button(talk.unmute, set(Regard.UNSPECIFIED))
          : regard !== Regard.BLOCKED && button(talk.mute, mute)}
        {regard === Regard.BLOCKED
          ? button(talk.unblock, set(Regard.UNSPECIFIED))
          : button(talk.block, () => setAsking("block"))}
        {button(talk.report, () => setAsking("report"))}
      </div>
      <ErrorMessage fault={fault} />
      {asking === "mute" && (
        <Confirm
          action={talk.mute}
          warning={talk.muteFriend(name)}
          onConfirm={set(Regard.MUTED)}
          onClose={close}
        />
      )}
      {asking === "block" && (
        <Confirm
          action={talk.block}
          warning={talk.blockWarning(name)}
          onConfirm={set(Regard.BLOCKED)}
          onClose={close}
        />
      )}
      {asking === "report" && <ReportDialog player={player} tableId={tableId} onClose={close} />}
    </>
  );
}
