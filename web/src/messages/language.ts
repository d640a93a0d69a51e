import { batch, signal } from "@preact/signals";
import { reloadIfReleased } from "../site/reload";
import { recall, remember } from "../storage";
import { LANGUAGES, type Language, type Messages, type PageMessages, preferred } from "./catalogue";

let wanted = preferred([recall<string>("language") ?? "", ...navigator.languages]);
let pagesNeeded = false;

/** The one on show, which follows the reader's choice once its words have come. */
export const language = signal(wanted);
export const switchFailed = signal(false);
const messages = signal<Messages>();
const pageMessages = signal<PageMessages>();

/** Nothing is rendered before it has first succeeded. */
export async function fetchWords(): Promise<void> {
  const [code, withPages] = [wanted, pagesNeeded];
  const entry = LANGUAGES[code];
  const [first, second] = await Promise.all([entry.messages(), withPages ? entry.pages() : undefined]);
  if (code !== wanted || withPages !== pagesNeeded) return fetchWords();
  batch(() => {
    language.value = code;
    messages.value = first.messages;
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

export async function switchTo(chosen: Language): Promise<void> {
  wanted = chosen;
  remember("language", chosen);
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
export function words(): Messages {
  return messages.value as Messages;
}

/** As `words`, but only within a page made by `onDemand`. */
export function pageWords(): PageMessages {
  return pageMessages.value as PageMessages;
}
