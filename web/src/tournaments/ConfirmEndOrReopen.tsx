import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { pageWords } from "../messages/language";
import { Confirm } from "../ui/Dialog";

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
  const wording = question.value.ends ? text.wouldEnd : text.wouldReopen;
  return <Confirm {...wording} onConfirm={() => answer(true)} onClose={() => answer(false)} />;
}
