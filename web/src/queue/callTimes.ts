export const HOUR_SECONDS = 3600;
/** The longest that the server takes. */
const MAX_SECONDS = 12 * HOUR_SECONDS;
/** When the evening ends, by this device's clock, on a site that has no regular one. */
const LAST_HOUR = 23;

/** The seconds until this evening ends. Undefined if "the next hour" covers it, or if it is too far off. */
export function restOfEvening(now: Date, siteEveningEnds?: Date): number | undefined {
  const secondsTo = (end: Date) => Math.ceil((end.getTime() - now.getTime()) / 1000);
  const own = new Date(now.getFullYear(), now.getMonth(), now.getDate(), LAST_HOUR);
  return [siteEveningEnds, own]
    .flatMap((end) => (end ? [secondsTo(end)] : []))
    .find((seconds) => seconds > HOUR_SECONDS && seconds <= MAX_SECONDS);
}
