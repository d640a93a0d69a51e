import type { ListMyPeopleResponse, Regard } from "../gen/kozel/v1/people_pb";
import { people } from "../net/api";
import { type Loaded, useResource } from "../net/resource";
import { retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { invalidate, onInvalidated } from "../net/topics";

/** No hint is sent when somebody comes online. */
const ONLINE_MS = 20_000;

/** The last answer, if it had nobody in it. Only a hint can outdate that, so each page need not ask again. */
let emptyAnswer: { id: string; mine: ListMyPeopleResponse } | undefined;
let invalidations = 0;
onInvalidated(["people"], () => {
  emptyAnswer = undefined;
  invalidations++;
});

async function load(id: string | undefined) {
  if (!id) return { id, mine: undefined };
  if (emptyAnswer?.id === id) return emptyAnswer;
  const before = invalidations;
  const mine = await people.listMyPeople({});
  const isEmpty = mine.people.length + mine.pairs.length + mine.sent.length === 0;
  if (isEmpty && before === invalidations) emptyAnswer = { id, mine };
  return { id, mine };
}

/** The player's friends and pairs, kept fresh for as long as the component is shown. */
export function useMyPeople(isNeeded = true): Loaded<ListMyPeopleResponse> {
  const id = isNeeded ? myId.value : undefined;
  const { value, fault } = useResource(() => load(id), [id], { topics: ["people"], pollMs: ONLINE_MS });
  return { value: value?.id === id ? value?.mine : undefined, fault };
}

/** Mutes or blocks a player, or with UNSPECIFIED undoes that or ends a friendship. */
export async function setRegard(playerId: string, regard: Regard): Promise<void> {
  await retryBriefly(() => people.setRegard({ playerId, regard }));
  invalidate("people", "inbox", "talk");
}
