import { useEffect, useState } from "preact/hooks";

/** Whether the component has been shown for `ms`. */
export function useHasElapsed(ms: number): boolean {
  const [hasElapsed, setElapsed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setElapsed(true), ms);
    return () => clearTimeout(timer);
  }, [ms]);
  return hasElapsed;
}

/** Renders the component again every `ms` while the page is in sight, and counts the times. */
export function useTicks(ms: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const ticker = setInterval(() => document.hidden || setTicks((count) => count + 1), ms);
    return () => clearInterval(ticker);
  }, [ms]);
  return ticks;
}
