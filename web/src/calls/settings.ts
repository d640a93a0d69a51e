import { useEffect } from "preact/hooks";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { calls } from "./api";
import { rememberCallable } from "./device";

/** The player's settings for calls, and their addresses. */
export function useCallSettings() {
  const playerId = myId.value;
  // "people" is invalidated when Telegram is linked, and on a return to the page, as from the browser's
  // settings.
  const loaded = useResource(() => calls.getCallSettings({}), [playerId], { topics: ["calls", "people"] });
  useEffect(() => {
    if (playerId && loaded.value?.addresses.length) rememberCallable(playerId);
  }, [loaded.value]);
  return loaded;
}
