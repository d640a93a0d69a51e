import { useEffect, useMemo } from "preact/hooks";
import { readStored, writeStored } from "../device/storage";
import type { Messages } from "../messages/catalogue";
import { words } from "../messages/language";
import "./Tip.css";

export type TipKind = keyof Messages["table"]["tips"];

/** Shows a tip for a newcomer the first time that it applies, and never again. */
export function Tip({ kind }: { kind: TipKind | undefined }) {
  const fresh = useMemo(() => kind && !readStored(`tip:${kind}`), [kind]);
  useEffect(() => () => kind && fresh && writeStored(`tip:${kind}`, true), [kind]);
  return (
    <div class="tip" aria-live="polite">
      {kind && fresh && <p>{words().table.tips[kind]}</p>}
    </div>
  );
}
