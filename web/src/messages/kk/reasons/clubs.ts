import type { clubs as english } from "../../en/reasons/clubs";

export const clubs: typeof english = {};
