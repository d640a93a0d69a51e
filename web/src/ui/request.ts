import { useState } from "preact/hooks";
import { needReasons } from "../messages/language";
import { type Fault, faultOf } from "../net/connect";
import { sleep } from "../net/retry";

const REASONS_TIMEOUT_MS = 3000;

/** For what a button does: one request at a time, and its fault to show. */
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
      // Or the general words would show first, and then change under the reader's eyes.
      if (fault.reason) await Promise.race([needReasons(), sleep(REASONS_TIMEOUT_MS)]);
      setFault(fault);
    } finally {
      setBusy(false);
    }
  }
  return { busy, fault, run };
}
