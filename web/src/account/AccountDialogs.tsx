import { useState } from "preact/hooks";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords } from "../messages/language";
import { account } from "../net/api";
import { changeSession } from "../net/session";
import { Password } from "../players/Password";
import { Dialog } from "../ui/Dialog";
import type { Typed } from "../ui/Form";
import { Form } from "../ui/Form";
import { showCode } from "./pendingCode";

export function ChangePassword({ warning, onClose }: { warning: string; onClose(): void }) {
  const { account: text } = pageWords();
  const [changed, setChanged] = useState(false);
  const change = async (typed: Typed) => {
    await account.changePassword({ password: typed("password"), newPassword: typed("newPassword") });
    setChanged(true);
  };
  return (
    <Dialog title={text.changePassword} onClose={onClose}>
      {changed ? (
        <p class="note good" role="status">
          {text.passwordChanged}
        </p>
      ) : (
        <Form action={text.changePassword} onSubmit={change}>
          <Password label={text.oldPassword} />
          <Password name="newPassword" label={text.newPassword} isNew />
          {warning && <p class="hint">{warning}</p>}
        </Form>
      )}
    </Dialog>
  );
}

export function RenewCode({ onClose }: { onClose(): void }) {
  const { account: text } = pageWords();
  const renew = async (typed: Typed) => {
    showCode((await account.renewRecoveryCode({ password: typed("password") })).recoveryCode);
    onClose();
  };
  return (
    <Dialog title={text.renewCode} onClose={onClose}>
      <p>{text.renewWarning}</p>
      <Form action={text.renewCode} onSubmit={renew}>
        <Password />
      </Form>
    </Dialog>
  );
}

export function DeleteAccount({
  player,
  onDeleted,
  onClose,
}: {
  player: Player;
  onDeleted(): void;
  onClose(): void;
}) {
  const { account: text } = pageWords();
  const remove = async (typed: Typed) => {
    await account.deleteAccount({ password: typed("password") });
    onDeleted();
    changeSession();
  };
  return (
    <Dialog title={text.deleteAccount} onClose={onClose}>
      <p>{text.deleteWarning}</p>
      <p class="hint">{text.reportsStay}</p>
      <Form
        action={text.deleteForGood}
        danger
        errorTexts={{ ALREADY_SEATED: text.finishFirst }}
        onSubmit={remove}
      >
        {!player.guest && <Password />}
      </Form>
    </Dialog>
  );
}
