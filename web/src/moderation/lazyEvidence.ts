import { lazy } from "../ui/lazy";

/** Fetched apart, since only moderators see it on a profile. */
export const ProfileEvidence = lazy(async () => (await import("./ReportEvidence")).ProfileEvidence);
