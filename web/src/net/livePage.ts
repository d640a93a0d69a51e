import { useEffect, useMemo, useState } from "preact/hooks";
import type { Loaded } from "../ui/request";
import { useTicks } from "../ui/ticks";
import { refetcher } from "./resource";
import { myId } from "./session";
import { pageHints, pageShown } from "./subscriptions";

/** For a hint that is lost, and for who is online, of which there are none. */
const ANYWAY_MS = 20_000;

/** A club's page or a tournament's, fetched again whenever it changes. */
export function useLivePage<T>(id: string, call: () => Promise<T>): Loaded<T> & { refresh(): void } {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const live = useMemo(() => ({ shown: true }), [id]);
  const refresh = useMemo(
    () =>
      refetcher(
        async () => (live.shown ? setLoaded({ value: await call() }) : undefined),
        (fault) => setLoaded(({ value }) => ({ value, fault })),
      ),
    [id],
  );
  useEffect(() => {
    pageShown.value = id;
    return () => {
      live.shown = false;
      if (pageShown.peek() === id) pageShown.value = "";
    };
  }, [id]);
  useEffect(refresh, [id, pageHints.value, myId.value, useTicks(ANYWAY_MS)]);
  return { ...loaded, refresh };
}
