import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Fault } from "./connect";
import { faultOf } from "./connect";

/** The wait before another try. It is random, so that the players of a dead server do not return at once. */
export function backoffMs(failures: number): number {
  return Math.min(5000, 400 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function isTransient({ code }: Fault): boolean {
  return code === ErrorCode.UNAVAILABLE || code === ErrorCode.RATE_LIMITED;
}

/** Calls until there is an answer or a lasting fault. `shouldRetry` hears of each fault, and says which it is. */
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

/** A few more tries, for a request that is safe to repeat while its sender waits. */
export function retryBriefly<T>(call: () => Promise<T>): Promise<T> {
  return retry(call, (fault, failures) => isTransient(fault) && fault.waitSeconds <= 1 && failures < 3);
}
