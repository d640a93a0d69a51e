import { useEffect, useMemo, useState } from "preact/hooks";
import { type Fault, faultOf } from "./connect";
import { backoffMs, isTransient, sleep } from "./retry";
import { onInvalidated, type Topic } from "./topics";

export interface ResourceOptions {
  /** It is fetched again when one of these is invalidated. */
  topics?: readonly Topic[];
  /** It is also fetched this often, while the page is visible. */
  pollMs?: number;
  /** Which faults are retried, with backoff. The default is the transient ones. */
  retryIf?(fault: Fault, failures: number): boolean;
}

export interface Handlers<T> {
  onValue(value: T): void;
  /** Not called for a fault that is retried though not transient, such as a match not yet archived. */
  onFault?(fault: Fault): void;
}

export interface Resource {
  /** Fetches now, and keeps the value fresh until `stop`. */
  start(): void;
  /** Stops fetching, and drops any answer that is on its way. */
  stop(): void;
  /** Fetches again, if started. Any number of refreshes during a call make one more call, after it. */
  refresh(): void;
  /** Drops any answer that is on its way, because the caller knows something newer. */
  discardPending(): void;
  /** Makes one call at once, started or not, with no retry. Throws if it fails. */
  fetchOnce(): Promise<void>;
}

/** Keeps one piece of server state fresh. Refreshes never overlap, so no answer overtakes a newer one. */
export function resource<T>(load: () => Promise<T>, options: ResourceOptions & Handlers<T>): Resource {
  const { topics = [], pollMs, retryIf = isTransient, onValue, onFault } = options;
  /** An answer counts only if this has not changed since its call was made. */
  let generation = 0;
  let running = false;
  let wanted = false;
  let unsubscribe: (() => void) | undefined;
  let poll: ReturnType<typeof setInterval> | undefined;

  async function fetchOnce(): Promise<void> {
    const calledIn = generation;
    const value = await load();
    if (calledIn === generation) onValue(value);
  }

  async function run(): Promise<void> {
    running = true;
    let failures = 0;
    while (wanted) {
      wanted = false;
      const calledIn = generation;
      const fault = await fetchOnce().catch(faultOf);
      const current = fault && calledIn === generation;
      const again = current && retryIf(fault, failures);
      wanted ||= !!again;
      if (current && (isTransient(fault) || !again)) onFault?.(fault);
      if (again) await sleep(backoffMs(failures++, fault.waitSeconds));
      else failures = 0;
    }
    running = false;
  }

  function refresh(): void {
    if (!unsubscribe) return;
    wanted = true;
    if (!running) void run();
  }

  function start(): void {
    stop();
    unsubscribe = onInvalidated(topics, refresh);
    if (pollMs) poll = setInterval(() => document.hidden || refresh(), pollMs);
    refresh();
  }

  function stop(): void {
    generation++;
    wanted = false;
    unsubscribe?.();
    unsubscribe = undefined;
    clearInterval(poll);
  }

  function discardPending(): void {
    generation++;
    if (running) refresh();
  }

  return { start, stop, refresh, discardPending, fetchOnce };
}

export interface Loaded<T> {
  /** The last answer. It stays while the next one is fetched, and after a fault. */
  value?: T;
  fault?: Fault;
}

/**
 * A `resource` that lives while its component is shown. When one of `inputs` changes it is fetched again, and
 * the old value stays until the new one comes. To drop the old value at once, give the component a `key`.
 */
export function useResource<T>(
  load: () => Promise<T>,
  inputs: readonly unknown[],
  options?: ResourceOptions,
) {
  return useLoaded<T>((handlers) => resource(load, { ...options, ...handlers }), inputs);
}

/** Runs the source that `create` makes while the component is shown. A change of `inputs` remakes it. */
export function useLoaded<T>(
  create: (handlers: Handlers<T>) => Pick<Resource, "start" | "stop" | "refresh">,
  inputs: readonly unknown[],
): Loaded<T> & { refresh(): void } {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const { start, stop, refresh } = useMemo(
    () =>
      create({
        onValue: (value) => setLoaded({ value }),
        onFault: (fault) => setLoaded(({ value }) => ({ value, fault })),
      }),
    inputs,
  );
  useEffect(() => {
    start();
    return stop;
  }, [start]);
  return { ...loaded, refresh };
}
