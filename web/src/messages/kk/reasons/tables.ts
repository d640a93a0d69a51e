import type { tables as english } from "../../en/reasons/tables";

export const tables: typeof english = {};
