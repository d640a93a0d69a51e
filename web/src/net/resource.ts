import { type Fault, isTransient, retry } from "./api";

/**
 * For state that is fetched on every hint. Calls never overlap, so no answer overtakes a newer one, and
 * any number of hints during a call make one more. `onFault` hears of each failure.
 */
export function refetcher(call: () => Promise<void>, onFault: (fault: Fault) => void): () => void {
  let running = false;
  let wanted = false;
  const shouldRetry = (fault: Fault) => {
    onFault(fault);
    return isTransient(fault);
  };
  const run = async () => {
    running = true;
    while (wanted) {
      wanted = false;
      await retry(call, shouldRetry).catch(() => undefined);
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void run();
  };
}
