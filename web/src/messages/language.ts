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

/** The language on show. It changes only when the chosen language's messages have loaded. */
export const language = signal(wanted);
export const switchFailed = signal(false);
const messages = signal<Words>();
const pageMessages = signal<PageMessages>();

/** Fetches the chosen language's messages. Nothing is rendered until this has succeeded once. */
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
    // Otherwise a failure here would make every later switch of language fail too.
    pagesNeeded = !!pageMessages.value;
  }
}

/** Fetches the texts of `Error.reason`. Until they load, an error is shown with its code's general text. */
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
