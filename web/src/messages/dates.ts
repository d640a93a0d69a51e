import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { words } from "./language";

export function tellDate(timestamp: Timestamp | undefined): string {
  if (!timestamp) return "";
  const time = timestampDate(timestamp);
  return words().site.date(time.getDate(), time.getMonth(), time.getFullYear());
}

export function tellTime(timestamp: Timestamp | undefined): string {
  return timestamp ? `${tellDate(timestamp)}, ${timestampDate(timestamp).toTimeString().slice(0, 5)}` : "";
}
