import type { Club } from "../gen/kozel/v1/club_pb";
import { Admission, Role } from "../gen/kozel/v1/club_pb";
import { pageWords } from "../messages/language";

/**
 * Describes a club in one line: "12 members · By request", or for one who is in it "12 members · officer".
 */
export function describeClub({ memberCount, settings, yourRole }: Club): string {
  const { clubs: text } = pageWords();
  const admissions: Record<string, string> = text.admissions;
  const roles: Record<string, string> = text.roles;
  return [
    text.count(memberCount),
    yourRole < Role.MEMBER && admissions[Admission[settings?.admission ?? Admission.OPEN]],
    roles[Role[yourRole]],
  ]
    .filter(Boolean)
    .join(" · ");
}
