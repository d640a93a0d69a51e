import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { tellTime } from "../messages/dates";
import { spanOf } from "../messages/duration";
import { pageWords } from "../messages/language";

/** Of a mute or a ban: "for good", or until when. */
export function tellEnd(until: Timestamp): string {
  const { moderation: text } = pageWords();
  return spanOf((timestampMs(until) - Date.now()) / 1000) ? text.until(tellTime(until)) : text.forGood;
}
