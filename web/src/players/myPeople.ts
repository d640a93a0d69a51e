import type { ListMyPeopleResponse } from "../gen/kozel/v1/people_pb";
import { people } from "../net/api";
import { myId } from "../net/session";
import { hints } from "../net/subscriptions";
import { type Loaded, useLoaded } from "../ui/request";
import { useTicks } from "../ui/ticks";

/** No hint is sent when somebody comes online. */
const ONLINE_MS = 20_000;

/** The player's friends and pairs, kept fresh for as long as the component is shown. */
export function useMyPeople(): Loaded<ListMyPeopleResponse> {
  const id = myId.value;
  const { value, fault } = useLoaded(
    async () => ({ id, mine: id ? await people.listMyPeople({}) : undefined }),
    `${id} ${hints.value} ${useTicks(ONLINE_MS)}`,
  );
  return { value: value?.id === id ? value?.mine : undefined, fault };
}
