import { ClubEveningService } from "../gen/kozel/v1/club_evening_pb";
import { clientOf } from "../net/connect";
import { useResource } from "../net/resource";
import { myId } from "../net/session";

export const evenings = clientOf(ClubEveningService);

/** An officer's change brings a hint. Another member's promise brings none. */
const POLL_MS = 20_000;

export function useClubEvening(clubId: string) {
  return useResource(async () => (await evenings.getClubEvening({ clubId })).evening, [clubId, myId.value], {
    topics: ["inbox"],
    pollMs: POLL_MS,
  });
}
