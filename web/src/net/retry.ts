import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Fault } from "./connect";
import { faultOf } from "./connect";

/**
 * Returns the delay before a retry. It is random, so that the players of a failed server do not all return at
 * once.
 */
export function backoffMs(failures: number): number {
  return Math.min(5000, 400 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Whether a fault is temporary, so that the same request may succeed later. */
export function isTransient({ code }: Fault): boolean {
  return code === ErrorCode.UNAVAILABLE || code === ErrorCode.RATE_LIMITED;
}

/**
 * Repeats `call`, with backoff, for as long as `shouldRetry` accepts its fault. Then it throws that failure.
 */
export async function retry<T>(
  call: () => Promise<T>,
  shouldRetry: (fault: Fault, failures: number) => boolean,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (thrown) {
      if (!shouldRetry(faultOf(thrown), failures)) throw thrown;
      await sleep(backoffMs(failures));
    }
  }
}

/** Retries a transient fault up to three times. The request must be safe to repeat. */
export function retryBriefly<T>(call: () => Promise<T>): Promise<T> {
  return retry(call, (fault, failures) => isTransient(fault) && fault.waitSeconds <= 1 && failures < 3);
}
