import { ClubService, Role } from "../gen/kozel/v1/club_pb";
import { clientOf } from "./connect";

/** This is not in api.ts, to keep its descriptor out of the first load. */
export const clubs = clientOf(ClubService);

/** Whether the signed-in player is a member of the club. Throws if the call fails. */
export async function isMemberOf(clubId: string): Promise<boolean> {
  const { club } = await clubs.getClub({ clubId });
  return !!club && club.yourRole >= Role.MEMBER;
}
