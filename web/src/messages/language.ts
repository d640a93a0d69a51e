import { batch, signal } from "@preact/signals";
import { reloadIfReleased } from "../device/reload";
import { readStored, writeStored } from "../device/storage";
import {
  LANGUAGES,
  type Language,
  type Messages,
  type PageMessages,
  preferred,
  type Reasons,
} from "./catalogue";

type Words = Messages & { reasons: Reasons };

let wanted = preferred([readStored<string>("language") ?? "", ...navigator.languages]);
let pagesNeeded = false;
let reasonsComing: Promise<void> | undefined;

/** The one on show, which follows the reader's choice once its words have come. */
export const language = signal(wanted);
export const switchFailed = signal(false);
const messages = signal<Words>();
const pageMessages = signal<PageMessages>();

/** Nothing is rendered before it has first succeeded. */
export async function fetchWords(): Promise<void> {
  const [code, withPages, withReasons] = [wanted, pagesNeeded, !!reasonsComing];
  const entry = LANGUAGES[code];
  const [first, second, third] = await Promise.all([
    entry.messages(),
    withPages ? entry.pages() : undefined,
    withPages || withReasons ? entry.reasons() : undefined,
  ]);
  if (code !== wanted || withPages !== pagesNeeded || withReasons !== !!reasonsComing) return fetchWords();
  batch(() => {
    language.value = code;
    messages.value = { ...first.messages, reasons: third?.reasons ?? {} };
    pageMessages.value = second?.pages;
  });
}

export async function needPageWords(): Promise<void> {
  pagesNeeded = true;
  try {
    await fetchWords();
  } finally {
    // Or a failure here would make every later switch of language fail too.
    pagesNeeded = !!pageMessages.value;
  }
}

/** Until they have come, or if they cannot, a refusal is told in its code's general words. */
export function needReasons(): Promise<void> {
  reasonsComing ??= Promise.resolve()
    .then(fetchWords)
    .catch(() => {
      reasonsComing = undefined;
    });
  return reasonsComing;
}

export async function switchTo(chosen: Language): Promise<void> {
  wanted = chosen;
  writeStored("language", chosen);
  switchFailed.value = false;
  try {
    await fetchWords();
  } catch {
    await reloadIfReleased();
    wanted = language.value;
    switchFailed.value = true;
  }
}

/** The messages in the reader's language. A component that calls this follows a switch. */
export function words(): Words {
  return messages.value as Words;
}

/** As `words`, but only within a page made by `onDemand`. */
export function pageWords(): PageMessages {
  return pageMessages.value as PageMessages;
}
