import { useEffect, useState } from "preact/hooks";
import { needReasons } from "../messages/language";
import { type Fault, faultOf, insist, newId, willPass } from "../net/api";
import { sleep } from "../net/retry";

const WORDS_PATIENCE_MS = 3000;

export interface Loaded<T> {
  value?: T;
  fault?: Fault;
}

/** Fetches for as long as the component is shown, and again whenever `key` changes. */
export function useLoaded<T>(call: () => Promise<T>, key: unknown, passes: Patience = willPass): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let shown = true;
    const goOn = (fault: Fault, failures: number) => {
      const passing = passes(fault, failures);
      if (shown && (willPass(fault) || !passing)) setLoaded(({ value }) => ({ value, fault }));
      return shown && passing;
    };
    insist(call, goOn).then(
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
      if (fault.reason) await Promise.race([needReasons(), sleep(WORDS_PATIENCE_MS)]);
      setFault(fault);
    } finally {
      setBusy(false);
    }
  }
  return { busy, fault, run };
}

/** A few more tries, for a request that is safe to repeat while its sender waits. */
export function patiently<T>(call: () => Promise<T>): Promise<T> {
  return insist(call, (fault, failures) => willPass(fault) && fault.waitSeconds <= 1 && failures < 3);
}

let unanswered: { content: string; requestId: string } | undefined;

/** Until a request is answered, the same one keeps its id. So a second tap after a lost answer adds nothing. */
export async function once<Request, Answer>(
  call: (request: Request) => Promise<Answer>,
  request: NoInfer<Request>,
): Promise<Answer> {
  const content = JSON.stringify(request);
  const requestId = unanswered?.content === content ? unanswered.requestId : newId();
  unanswered = { content, requestId };
  const answer = await patiently(() => call({ ...request, requestId }));
  unanswered = undefined;
  return answer;
}
