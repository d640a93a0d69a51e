import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { formatTime } from "../messages/dates";
import { durationOf } from "../messages/duration";
import { pageWords, words } from "../messages/language";

/** Says when a mute or a ban ends: "for good", or until when. */
export function describeSanctionEnd(until: Timestamp): string {
  const { moderation: text } = pageWords();
  return durationOf((timestampMs(until) - Date.now()) / 1000)
    ? text.until(formatTime(until))
    : text.permanent;
}

export function formatHours(hours: number): string {
  const span = durationOf(hours * 3600);
  return span ? words().site.durations[span.unit](span.count) : pageWords().moderation.permanent;
}
