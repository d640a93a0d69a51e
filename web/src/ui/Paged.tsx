import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Loading } from "./ErrorMessage";
import { useLoaded } from "./request";

interface Props<T> {
  fetch(pageToken: string): Promise<T>;
  /** The label of the button that asks for the next page. */
  more: string;
  pageToken?: string;
  /** The first page is fetched again when this changes. */
  version?: number;
  children(page: T, first: boolean): ComponentChildren;
}

/** One page of a list, and the pages after it once they are asked for. */
export function Paged<T extends { nextPageToken: string }>(props: Props<T>) {
  const { fetch, more, pageToken = "", version, children } = props;
  const { value: page, fault } = useLoaded(() => fetch(pageToken), pageToken || version);
  const [asked, setAsked] = useState(false);
  if (!page) return <Loading fault={fault} />;
  return (
    <>
      {children(page, !pageToken)}
      {asked && <Paged {...props} pageToken={page.nextPageToken} />}
      {page.nextPageToken && !asked && (
        <button type="button" class="button" onClick={() => setAsked(true)}>
          {more}
        </button>
      )}
    </>
  );
}
