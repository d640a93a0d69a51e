import type { play as english } from "../../en/reasons/play";

export const play: typeof english = {};
