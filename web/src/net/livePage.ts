import { useEffect } from "preact/hooks";
import { useResource } from "./resource";
import { myId } from "./session";
import { pageShown } from "./subscriptions";

/** Covers a lost hint, and who is online, for which there are no hints. */
const POLL_MS = 20_000;

/** Fetches a club or a tournament, and subscribes to its changes while the component is shown. */
export function useLivePage<T>(id: string, load: () => Promise<T>) {
  useEffect(() => {
    pageShown.value = id;
    return () => {
      if (pageShown.peek() === id) pageShown.value = "";
    };
  }, [id]);
  return useResource(load, [id, myId.value], { topics: ["page"], pollMs: POLL_MS });
}
