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

/** Those for a club's page: the ones that are on, or else the latest. The others are reached from theirs. */
export function current(all: Season[] = []): Season[] {
  const on = all.filter(({ state }) => state === SeasonState.RUNNING || state === SeasonState.CLOSING);
  return (on.length > 0 ? on : all).slice(0, MOST_SHOWN);
}
