import { useEffect } from "preact/hooks";
import { preferences } from "./preferences";

/**
 * Keeps the screen on while `needed`. Plain http has no wake lock, and a phone that is saving its battery may
 * refuse one.
 */
export function useScreenAwake(needed: boolean): void {
  const wanted = needed && preferences.value.awake;
  useEffect(() => {
    if (!wanted) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // It is lost whenever the page goes out of sight.
    const take = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      void lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
