import { useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { faultOf } from "../net/connect";

/** Sends a merge. If both have been at one evening it shows a warning, and the next try goes ahead. */
export function useSameEvening() {
  const [warned, setWarned] = useState(false);
  async function send(request: (despiteSameEvening: boolean) => Promise<unknown>): Promise<void> {
    try {
      await request(warned);
    } catch (thrown) {
      if (faultOf(thrown).reason !== "same_evening") throw thrown;
      setWarned(true);
    }
  }
  const warning = warned && (
    <p class="note bad" role="alert">
      {pageWords().roster.sameEvening}
    </p>
  );
  return { warned, warning, send };
}
