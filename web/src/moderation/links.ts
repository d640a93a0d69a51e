import { useEffect } from "preact/hooks";
import { address, historyEntries, scrollToFragment } from "../ui/navigation";

export function evidenceLink(ids: readonly (string | undefined)[]): string {
  return `/moderation/partners/${[...ids].sort().join("/")}`;
}

/** The replay just after a move, with the hands open. Rounds and moves count from 1, and 0 is the start. */
export function moveLink(matchId: string, seat: number, round = 0, move = 0): string {
  return `/matches/${matchId}${round ? `/${round}/${move}` : ""}?seat=${seat}&hands=open`;
}

export function isReturnedTo(id: string): boolean {
  return address.value.hash === `#${id}`;
}

/**
 * Returns the attributes of a part of a page to which Back leads, once a link in it has been followed. The
 * browser cannot restore the place itself, since the page is empty until its data has come again.
 */
export function useReturnPoint(id: string) {
  useEffect(() => {
    if (isReturnedTo(id)) scrollToFragment();
  }, []);
  const onClick = ({ target }: MouseEvent) => {
    if (target instanceof Element && target.closest("a")) {
      historyEntries.write("replaceState", new URL(`#${id}`, address.peek()).href);
    }
  };
  return { id, onClick };
}
