import type { messages } from "./en/messages";
import type { pages } from "./en/pages";

// English sets the shapes, so a message missing from another language does not compile.

/** The words of the way to a table, and of the table. */
export type Messages = typeof messages;
/** The words of the pages that are fetched on demand. */
export type PageMessages = typeof pages;

interface Entry {
  name: string;
  short: string;
  messages(): Promise<{ messages: Messages }>;
  pages(): Promise<{ pages: PageMessages }>;
}

export type Language = "kk" | "ru" | "en";

export const LANGUAGES: Record<Language, Entry> = {
  kk: {
    name: "Қазақша",
    short: "ҚАЗ",
    messages: () => import("./kk/messages"),
    pages: () => import("./kk/pages"),
  },
  ru: {
    name: "Русский",
    short: "РУС",
    messages: () => import("./ru/messages"),
    pages: () => import("./ru/pages"),
  },
  en: {
    name: "English",
    short: "EN",
    messages: () => import("./en/messages"),
    pages: () => import("./en/pages"),
  },
};

/** For when no language could be fetched. */
export const WORDLESS = {
  text: "Бет жүктелмеді · Страница не загрузилась · The page did not load",
  action: "Қайталау · Повторить · Try again",
};

/** The first of the browser's languages that we speak. */
export function preferred(tags: readonly string[]): Language {
  const spoken = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "").find((code) => code in LANGUAGES);
  return (spoken as Language | undefined) ?? "ru";
}
