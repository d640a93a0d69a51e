import { Admission, type Club, Role } from "../gen/kozel/v1/club_pb";
import { type Season, SeasonState } from "../gen/kozel/v1/season_pb";
import { useResource } from "../net/resource";
import { seasons } from "./api";

const POLL_MS = 60_000;
const MOST_SHOWN = 2;

/** A club's seasons, the latest first, or nothing until they are known. */
export function useClubSeasons(club: Club): Season[] | undefined {
  const maySee = club.yourRole >= Role.MEMBER || club.settings?.admission !== Admission.BY_LINK;
  const list = async () => (maySee ? (await seasons.listSeasons({ clubId: club.id })).seasons : []);
  return useResource(list, [club.id, maySee], { pollMs: POLL_MS }).value;
}

/**
 * The seasons for a club's page: those that are on, or else the latest. A season's page links to the rest.
 */
export function featuredSeasons(all: Season[] = []): Season[] {
  const on = all.filter(({ state }) => state === SeasonState.RUNNING || state === SeasonState.CLOSING);
  return (on.length > 0 ? on : all).slice(0, MOST_SHOWN);
}
