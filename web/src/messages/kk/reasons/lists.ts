import type { lists as english } from "../../en/reasons/lists";

export const lists: typeof english = {};
