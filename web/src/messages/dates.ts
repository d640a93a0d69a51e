import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { words } from "./language";

export function formatDate(timestamp: Timestamp | undefined): string {
  if (!timestamp) return "";
  const time = timestampDate(timestamp);
  return words().site.date(time.getDate(), time.getMonth(), time.getFullYear());
}

export function formatTime(timestamp: Timestamp | undefined): string {
  return timestamp ? `${formatDate(timestamp)}, ${timestampDate(timestamp).toTimeString().slice(0, 5)}` : "";
}
