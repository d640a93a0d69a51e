import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { pageWords, words } from "../messages/language";
import { Dialog } from "../ui/Dialog";

const question = signal<{ ends: boolean; answer(agreed: boolean): void }>();

/** Asks the organiser to confirm ending the tournament, or reopening it. */
export function confirmEndOrReopen(ends: boolean): Promise<boolean> {
  return new Promise((answer) => {
    question.value = { ends, answer };
  });
}

function answer(agreed: boolean): void {
  question.value?.answer(agreed);
  question.value = undefined;
}

export function ConfirmEndOrReopen() {
  const { organising: text } = pageWords();
  useEffect(() => () => answer(false), []);
  if (!question.value) return null;
  const { action, warning } = question.value.ends ? text.wouldEnd : text.wouldReopen;
  return (
    <Dialog title={action} onClose={() => answer(false)}>
      <p>{warning}</p>
      <div class="buttons">
        <button type="button" class="button" onClick={() => answer(false)}>
          {words().site.cancel}
        </button>
        <button type="button" class="button danger" onClick={() => answer(true)}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
