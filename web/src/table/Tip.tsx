import { useEffect, useMemo } from "preact/hooks";
import { recall, remember } from "../device/storage";
import type { Messages } from "../messages/catalogue";
import { words } from "../messages/language";

export type Occasion = keyof Messages["table"]["tips"];

/** A hint for a newcomer, shown for as long as its occasion first lasts, and never again. */
export function Tip({ occasion }: { occasion: Occasion | undefined }) {
  const fresh = useMemo(() => occasion && !recall(`tip:${occasion}`), [occasion]);
  useEffect(() => () => occasion && fresh && remember(`tip:${occasion}`, true), [occasion]);
  return (
    <div class="tip" aria-live="polite">
      {occasion && fresh && <p>{words().table.tips[occasion]}</p>}
    </div>
  );
}
