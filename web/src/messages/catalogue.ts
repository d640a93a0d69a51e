import { deal as enDeal } from "./en/deal";
import { errors as enErrors } from "./en/errors";
import { rules as enRules } from "./en/rules";
import { settings as enSettings } from "./en/settings";
import { sheet as enSheet } from "./en/sheet";
import { site as enSite } from "./en/site";
import { table as enTable } from "./en/table";
import { deal as kkDeal } from "./kk/deal";
import { errors as kkErrors } from "./kk/errors";
import { rules as kkRules } from "./kk/rules";
import { settings as kkSettings } from "./kk/settings";
import { sheet as kkSheet } from "./kk/sheet";
import { site as kkSite } from "./kk/site";
import { table as kkTable } from "./kk/table";
import { deal as ruDeal } from "./ru/deal";
import { errors as ruErrors } from "./ru/errors";
import { rules as ruRules } from "./ru/rules";
import { settings as ruSettings } from "./ru/settings";
import { sheet as ruSheet } from "./ru/sheet";
import { site as ruSite } from "./ru/site";
import { table as ruTable } from "./ru/table";

const en = {
  site: enSite,
  settings: enSettings,
  table: enTable,
  sheet: enSheet,
  deal: enDeal,
  errors: enErrors,
  rules: enRules,
};

/** English sets the shape, so a message missing from another language does not compile. */
export type Messages = typeof en;

const ru: Messages = {
  site: ruSite,
  settings: ruSettings,
  table: ruTable,
  sheet: ruSheet,
  deal: ruDeal,
  errors: ruErrors,
  rules: ruRules,
};
const kk: Messages = {
  site: kkSite,
  settings: kkSettings,
  table: kkTable,
  sheet: kkSheet,
  deal: kkDeal,
  errors: kkErrors,
  rules: kkRules,
};

export const CATALOGUE = { kk, ru, en };
export type Language = keyof typeof CATALOGUE;

/** The first of the browser's languages that we speak. */
export function preferred(tags: readonly string[]): Language {
  const spoken = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "").find((code) => code in CATALOGUE);
  return (spoken as Language | undefined) ?? "ru";
}
