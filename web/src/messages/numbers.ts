import { language } from "./language";

export function formatNumber(number: number, options?: Intl.NumberFormatOptions): string {
  // Kazakh writes numbers as Russian does, and not every browser has its format.
  return number.toLocaleString(language.value === "en" ? "en" : "ru", options);
}
