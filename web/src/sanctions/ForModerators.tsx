import { accountStatus } from "../net/session";
import { lazy } from "../ui/lazy";
import type { Props } from "./TitleMeasures";

const TitleMeasures = lazy(async () => (await import("./TitleMeasures")).TitleMeasures);

/** What a moderator can do about a club, a season or a tournament. Nobody else fetches it. */
export function ForModerators(props: Props) {
  return accountStatus.value.moderator ? <TitleMeasures {...props} /> : null;
}
