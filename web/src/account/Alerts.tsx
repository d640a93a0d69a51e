import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { needPageWords } from "../messages/language";
import { inbox } from "../net/inbox";
import { backoffMs, sleep } from "../net/retry";
import { accountStatus, refreshMe } from "../net/session";
import { codeIsLost } from "./pendingCode";

const dialogs = signal<typeof import("./AlertDialog")>();

/**
 * Shows sanctions and a lost recovery code, on any page. They are rare, so the dialog is fetched on demand.
 */
export function Alerts() {
  const { sanctions } = accountStatus.value;
  const [failures, setFailures] = useState(0);
  const needed = sanctions.length > 0 || codeIsLost.value;
  useEffect(() => {
    if (inbox.value.hasSanctions || sanctions.length > 0) refreshMe();
  }, [inbox.value]);
  useEffect(() => {
    if (!needed || dialogs.value) return;
    Promise.all([import("./AlertDialog"), needPageWords()]).then(
      ([loaded]) => {
        dialogs.value = loaded;
      },
      () => sleep(backoffMs(failures)).then(() => setFailures(failures + 1)),
    );
  }, [needed, failures]);
  const AlertDialog = dialogs.value?.AlertDialog;
  return needed && AlertDialog ? <AlertDialog /> : null;
}
