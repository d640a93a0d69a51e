import { useEffect, useRef } from "preact/hooks";
import { pageWords } from "../messages/language";
import { me } from "../net/session";
import { Copyable } from "../ui/Copyable";
import { RequestButton } from "../ui/RequestButton";
import { download } from "./download";
import { codeIsKept } from "./pendingCode";
import "./RecoveryCode.css";

export function RecoveryCode({ code, onKept }: { code: string; onKept?(): void }) {
  const { account } = pageWords();

  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const name = me.value?.name ?? "";
  const note = account.codeNote(name, code, `${location.origin}/recover`);
  const save = () =>
    download({ file: { case: "recoveryNote", value: { recoveryCode: code, text: `${note}\n` } } });
  const kept = () => {
    codeIsKept();
    onKept?.();
  };
  return (
    <section class="stack narrow">
      <h1 ref={heading} tabIndex={-1}>
        {account.keepCode}
      </h1>
      <p>{account.whyCode}</p>
      <div class="slate stack recovery-code">
        <b>{name}</b>
        <Copyable label={account.code} text={code} shared={{ text: note }} />
        <RequestButton request={save}>{account.saveCode}</RequestButton>
      </div>
      <p class="note">{account.shownOnce}</p>
      <button type="button" class="button" onClick={kept}>
        {account.codeKept}
      </button>
    </section>
  );
}
