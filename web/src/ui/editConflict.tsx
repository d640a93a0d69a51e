import { useState } from "preact/hooks";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { pageWords } from "../messages/language";
import { faultOf } from "../net/connect";

const bringIntoView = (notice: HTMLElement | null) => notice?.scrollIntoView({ block: "center" });

/**
 * For a form of something that another organiser may change. The form is filled from `seen` and sends it
 * along. When the server refuses that as stale, `seen` becomes what is there, and `key` changes to fill the
 * form afresh.
 */
export function useEditConflict<T>(first: T, fetchAgain: () => Promise<T | undefined>) {
  const [{ seen, key }, setSeen] = useState({ seen: first, key: 0 });
  async function catchConflict(save: Promise<unknown>): Promise<void> {
    try {
      await save;
    } catch (thrown) {
      const current = faultOf(thrown).code === ErrorCode.STALE && (await fetchAgain());
      if (!current) throw thrown;
      setSeen({ seen: current, key: key + 1 });
    }
  }
  // The notice scrolls into view, since a long form's button is far below it.
  const notice = key > 0 && (
    <p key={`notice${key}`} ref={bringIntoView} class="note bad" role="alert">
      {pageWords().organising.changedMeanwhile}
    </p>
  );
  return { seen, key, catchConflict, notice };
}
