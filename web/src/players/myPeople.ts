import type { ListMyPeopleResponse, Regard } from "../gen/kozel/v1/people_pb";
import { people } from "../net/api";
import { type Loaded, useResource } from "../net/resource";
import { retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { invalidate } from "../net/topics";

/** No hint is sent when somebody comes online. */
const ONLINE_MS = 20_000;

/** The player's friends and pairs, kept fresh for as long as the component is shown. */
export function useMyPeople(): Loaded<ListMyPeopleResponse> {
  const id = myId.value;
  const { value, fault } = useResource(
    async () => ({ id, mine: id ? await people.listMyPeople({}) : undefined }),
    [id],
    { topics: ["people"], pollMs: ONLINE_MS },
  );
  return { value: value?.id === id ? value?.mine : undefined, fault };
}

/** Mutes or blocks a player, or with UNSPECIFIED undoes that or ends a friendship. */
export async function setRegard(playerId: string, regard: Regard): Promise<void> {
  await retryBriefly(() => people.setRegard({ playerId, regard }));
  invalidate("people", "inbox", "talk");
}
