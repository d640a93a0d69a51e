import type { tournaments as english } from "../../en/reasons/tournaments";

export const tournaments: typeof english = {};
