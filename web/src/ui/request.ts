import { useState } from "preact/hooks";
import { needReasons } from "../messages/language";
import { type Fault, faultOf } from "../net/connect";
import { sleep } from "../net/retry";

const REASONS_TIMEOUT_MS = 3000;

/** Runs a button's request, and tracks whether it is in progress and how it failed. */
export function useRequest() {
  const [busy, setBusy] = useState(false);
  const [fault, setFault] = useState<Fault>();
  async function run(request: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setFault(undefined);
    try {
      await request();
    } catch (thrown) {
      const fault = faultOf(thrown);
      // Otherwise the general text would show first, and then change as it is being read.
      if (fault.reason) await Promise.race([needReasons(), sleep(REASONS_TIMEOUT_MS)]);
      setFault(fault);
    } finally {
      setBusy(false);
    }
  }
  return { busy, fault, run, dismiss: () => setFault(undefined) };
}
