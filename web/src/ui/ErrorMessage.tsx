import { describeFault, type ErrorTexts } from "../messages/faults";
import { words } from "../messages/language";
import type { Fault } from "../net/connect";
import { isTransient } from "../net/retry";

/** Shows why a request failed, or nothing if it did not. */
export function ErrorMessage({ fault, errorTexts }: { fault: Fault | undefined; errorTexts?: ErrorTexts }) {
  if (!fault) return null;

  return (
    <p class={isTransient(fault) ? "note" : "note bad"} role="alert">
      {describeFault(fault, errorTexts)}{" "}
      {fault.tableId && <a href={`/t/${fault.tableId}`}>{words().site.toYourTable}</a>}
    </p>
  );
}
