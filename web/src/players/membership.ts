import { useResource } from "../net/resource";
import { hasAccount, me, myId } from "../net/session";

/**
 * Whether the reader is known not to be a member of the club that a table or a tournament is for.
 * The server sends an outsider no `clubId` if the club admits only by its link.
 */
export function useIsOutsider(membersOnly: boolean, clubId: string): boolean {
  const playerId = myId.value;
  const ask = membersOnly && !!clubId && hasAccount.value;
  const { value } = useResource(
    async () => {
      if (!ask) return undefined;
      const { isMemberOf } = await import("../net/clubsApi");
      return { playerId, member: await isMemberOf(clubId) };
    },
    [ask, clubId, playerId],
    // If it stays unknown, the server's refusal says the same.
    { retryIf: () => false },
  );
  if (!membersOnly || me.value === undefined) return false;
  return !ask || (!!value && value.playerId === playerId && !value.member);
}
