import { useEffect, useState } from "preact/hooks";
import { needReasons } from "../messages/language";
import { type Fault, faultOf, isTransient, newId, retry } from "../net/api";
import { sleep } from "../net/retry";

const REASONS_TIMEOUT_MS = 3000;

export interface Loaded<T> {
  value?: T;
  fault?: Fault;
}

/** Fetches for as long as the component is shown, and again whenever `key` changes. */
export function useLoaded<T>(
  call: () => Promise<T>,
  key: unknown,
  retryIf: Patience = isTransient,
): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let shown = true;
    const shouldRetry = (fault: Fault, failures: number) => {
      const passing = retryIf(fault, failures);
      if (shown && (isTransient(fault) || !passing)) setLoaded(({ value }) => ({ value, fault }));
      return shown && passing;
    };
    retry(call, shouldRetry).then(
      (value) => shown && setLoaded({ value }),
      () => undefined,
    );
    return () => {
      shown = false;
    };
  }, [key]);
  return loaded;
}

type Patience = (fault: Fault, failures: number) => boolean;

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

/** A few more tries, for a request that is safe to repeat while its sender waits. */
export function retryBriefly<T>(call: () => Promise<T>): Promise<T> {
  return retry(call, (fault, failures) => isTransient(fault) && fault.waitSeconds <= 1 && failures < 3);
}

let unanswered: { content: string; requestId: string } | undefined;

/** Until a request is answered, the same one keeps its id. So a second tap after a lost answer adds nothing. */
export async function withRequestId<Request, Answer>(
  call: (request: Request) => Promise<Answer>,
  request: NoInfer<Request>,
): Promise<Answer> {
  const content = JSON.stringify(request);
  const requestId = unanswered?.content === content ? unanswered.requestId : newId();
  unanswered = { content, requestId };
  const answer = await retryBriefly(() => call({ ...request, requestId }));
  unanswered = undefined;
  return answer;
}
