import type { accounts as english } from "../../en/reasons/accounts";

export const accounts: typeof english = {};
