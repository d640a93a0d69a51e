import type { messages } from "./en/messages";
import type { pages } from "./en/pages";

// English sets the shapes, so a message missing from another language does not compile.

/** The words of the way to a table, and of the table. */
export type Messages = typeof messages;
/** The words of the pages that are fetched on demand. */
export type PageMessages = typeof pages;
/** By `Error.reason`. Most visits meet no refusal, so these are fetched on demand too. */
export type Reasons = Record<string, string>;

interface Entry {
  name: string;
  short: string;
  messages(): Promise<{ messages: Messages }>;
  pages(): Promise<{ pages: PageMessages }>;
  reasons(): Promise<{ reasons: Reasons }>;
}

export type Language = "kk" | "ru" | "en";

export const LANGUAGES: Record<Language, Entry> = {
  kk: {
    name: "Қазақша",
    short: "ҚАЗ",
    messages: () => import("./kk/messages"),
    pages: () => import("./kk/pages"),
    reasons: () => import("./kk/reasons"),
  },
  ru: {
    name: "Русский",
    short: "РУС",
    messages: () => import("./ru/messages"),
    pages: () => import("./ru/pages"),
    reasons: () => import("./ru/reasons"),
  },
  en: {
    name: "English",
    short: "EN",
    messages: () => import("./en/messages"),
    pages: () => import("./en/pages"),
    reasons: () => import("./en/reasons"),
  },
};

/** Shown, in all three languages, when no messages could be fetched. */
export const FALLBACK_TEXT = {
  text: "Бет жүктелмеді · Страница не загрузилась · The page did not load",
  action: "Қайталау · Повторить · Try again",
};

/** Returns the first of the browser's languages that is supported, or Russian. */
export function preferred(tags: readonly string[]): Language {
  const spoken = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "").find((code) => code in LANGUAGES);
  return (spoken as Language | undefined) ?? "ru";
}
