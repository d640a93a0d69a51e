import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { words } from "../messages/language";

export function tellTime(timestamp: Timestamp | undefined): string {
  if (!timestamp) return "";
  const time = timestampDate(timestamp);
  const date = words().site.date(time.getDate(), time.getMonth(), time.getFullYear());
  return `${date}, ${time.toTimeString().slice(0, 5)}`;
}
