import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { tellTime } from "../archive/when";
import { pageWords } from "../messages/language";
import { spanOf } from "../site/span";

/** Of a mute or a ban: "for good", or until when. */
export function tellEnd(until: Timestamp): string {
  const { moderation: text } = pageWords();
  return spanOf((timestampMs(until) - Date.now()) / 1000) ? text.until(tellTime(until)) : text.forGood;
}
