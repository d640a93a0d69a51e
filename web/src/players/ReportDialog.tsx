import { useState } from "preact/hooks";
import { ReportReason } from "../gen/kozel/v1/moderation_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { words } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { retryBriefly } from "../net/retry";
import { Dialog } from "../ui/Dialog";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { signedName } from "./names";

interface Props {
  player: Player;
  tableId?: string;
  onClose(): void;
}

export function ReportDialog({ player, tableId, onClose }: Props) {
  const { talk } = words();
  const [sent, setSent] = useState(false);
  const send = async (typed: Typed) => {
    const reason = ReportReason[typed("reason") as keyof typeof talk.reasons];
    await retryBriefly(() =>
      moderation.reportPlayer({ playerId: player.id, reason, text: typed("text"), tableId }),
    );
    setSent(true);
  };
  return (
    <Dialog title={talk.reportOf(signedName(player))} onClose={onClose}>
      {sent ? (
        <p class="note good" role="status">
          {talk.reported}
        </p>
      ) : (
        <Form action={talk.sendReport} onSubmit={send}>
          <fieldset>
            <legend>{talk.whatHappened}</legend>
            {Object.entries(talk.reasons).map(([reason, label]) => (
              <label key={reason} class="tick-box">
                <input type="radio" name="reason" value={reason} required />
                {label}
              </label>
            ))}
          </fieldset>
          <Field name="text" label={talk.details} maxLength={500} />
        </Form>
      )}
    </Dialog>
  );
}
