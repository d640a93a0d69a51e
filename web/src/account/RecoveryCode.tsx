import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords } from "../messages/language";
import { myId } from "../net/session";
import { Copyable } from "../site/Copyable";
import { saveFile } from "./save";

/** In memory alone, but outside any page, so that a stray tap on a link does not lose it. */
const unkept = signal<{ player: Player | undefined; code: string }>();

export function showCode(player: Player | undefined, code: string): void {
  unkept.value = { player, code };
}

export function hasCodeToShow(): boolean {
  return !!unkept.value && unkept.value.player?.id === myId.value;
}

export function RecoveryCode({ onKept }: { onKept?(): void }) {
  const { account } = pageWords();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  if (!unkept.value) return null;
  const { player, code } = unkept.value;
  const note = account.codeNote(player?.name ?? "", code, `${location.origin}/recover`);
  // Without the byte order mark, some phones show Cyrillic in a text file as gibberish.
  const save = () => saveFile("kozel-recovery-code.txt", "text/plain;charset=utf-8", `\ufeff${note}\n`);
  const kept = () => {
    unkept.value = undefined;
    onKept?.();
  };
  return (
    <section class="stack narrow">
      <h1 ref={heading} tabIndex={-1}>
        {account.keepCode}
      </h1>
      <p>{account.whyCode}</p>
      <div class="card stack recovery-code">
        <b>{player?.name}</b>
        <Copyable label={account.code} text={code} shared={{ text: note }} />
        <button type="button" class="button" onClick={save}>
          {account.saveCode}
        </button>
      </div>
      <p class="note">{account.shownOnce}</p>
      <button type="button" class="button" onClick={kept}>
        {account.codeKept}
      </button>
    </section>
  );
}
