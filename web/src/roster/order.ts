import { language } from "../messages/language";

export function alphabetically<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  const { compare } = new Intl.Collator(language.value === "en" ? "ru" : language.value, { numeric: true });
  return [...items].sort((one, other) => compare(nameOf(one), nameOf(other)));
}
