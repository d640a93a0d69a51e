import { signal } from "@preact/signals";
import { recall, remember } from "../storage";
import { CATALOGUE, type Language, type Messages, preferred } from "./catalogue";

export const language = signal(preferred([recall<string>("language") ?? "", ...navigator.languages]));

export function switchTo(chosen: Language): void {
  language.value = chosen;
  remember("language", chosen);
}

/** The messages in the reader's language. A component that calls this follows a switch. */
export function words(): Messages {
  return CATALOGUE[language.value];
}
