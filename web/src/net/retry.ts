import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Fault, faultOf } from "./connect";

/** The longest wait that an overloaded server asks for. */
const MAX_OVERLOAD_WAIT_SECONDS = 5;

/**
 * Returns the delay before a retry. It is random, so that the players of a failed server do not all return at
 * once. If the server has named a time to wait, it is no less than that.
 */
export function backoffMs(failures: number, waitSeconds = 0): number {
  if (waitSeconds)
    return 1000 * (waitSeconds + Math.min(waitSeconds, MAX_OVERLOAD_WAIT_SECONDS) * Math.random());
  return Math.min(5000, 400 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Whether a fault is temporary, so that the same request may succeed later. */
export function isTransient({ code }: Fault): boolean {
  return code === ErrorCode.UNAVAILABLE || code === ErrorCode.RATE_LIMITED;
}

/** Repeats `call`, with backoff, while `shouldRetry` accepts its fault, and then throws that failure. */
export async function retry<T>(
  call: () => Promise<T>,
  shouldRetry: (fault: Fault, failures: number) => boolean,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (thrown) {
      const fault = faultOf(thrown);
      if (!shouldRetry(fault, failures)) throw thrown;
      await sleep(backoffMs(failures, fault.waitSeconds));
    }
  }
}

/** Retries a transient fault up to three times. The request must be safe to repeat. */
export function retryBriefly<T>(call: () => Promise<T>): Promise<T> {
  return retry(call, (fault, failures) => {
    // A player who is over their own limit is told so at once.
    const longestWait = fault.code === ErrorCode.UNAVAILABLE ? MAX_OVERLOAD_WAIT_SECONDS : 1;
    return isTransient(fault) && fault.waitSeconds <= longestWait && failures < 3;
  });
}
