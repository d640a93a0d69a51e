import { ClubEveningService } from "../gen/kozel/v1/club_evening_pb";
import { clientOf } from "../net/connect";
import { useResource } from "../net/resource";
import { myId } from "../net/session";

export const evenings = clientOf(ClubEveningService);

/** The server sends a hint of an officer's change, but not when another member says that they will come. */
const POLL_MS = 20_000;

export function useClubEvening(clubId: string) {
  return useResource(async () => (await evenings.getClubEvening({ clubId })).evening, [clubId, myId.value], {
    topics: ["inbox"],
    pollMs: POLL_MS,
  });
}
