import { instantAt } from "../device/days";
import { dayOf } from "../device/localTime";
export const HOUR_SECONDS = 3600;
/** The longest that the server takes. */
const MAX_SECONDS = 12 * HOUR_SECONDS;
/** When the evening ends, on the reader's clock, on a site that has no regular one. */
const USUAL_END = "23:00";

/** The seconds until this evening ends. Undefined if "the next hour" covers it, or if it is too far off. */
export function restOfEvening(now: Date, siteEveningEnds?: Date): number | undefined {
  const secondsTo = (end: Date) => Math.ceil((end.getTime() - now.getTime()) / 1000);
  const own = new Date(instantAt(dayOf(now.getTime()), USUAL_END));
  return [siteEveningEnds, own]
    .flatMap((end) => (end ? [secondsTo(end)] : []))
    .find((seconds) => seconds > HOUR_SECONDS && seconds <= MAX_SECONDS);
}
