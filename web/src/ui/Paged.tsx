import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useResource } from "../net/resource";
import type { Topic } from "../net/topics";
import { Loading } from "./Loading";

interface Props<T> {
  fetch(pageToken: string): Promise<T>;
  /** The label of the button that asks for the next page. */
  more: string;
  pageToken?: string;
  /** The first page is fetched again when one of these is invalidated. */
  topics?: Topic[];
  /** So are the later pages, for a list whose old rows change. */
  refreshesAll?: boolean;
  children(page: T, first: boolean): ComponentChildren;
}

/** One page of a list, and the pages after it once they are asked for. */
export function Paged<T extends { nextPageToken: string }>(props: Props<T>) {
  const { fetch, more, pageToken = "", topics, refreshesAll, children } = props;
  const { value: page, fault } = useResource(() => fetch(pageToken), [pageToken], {
    topics: pageToken && !refreshesAll ? [] : topics,
  });
  const [asked, setAsked] = useState(false);
  if (!page) return <Loading fault={fault} />;
  return (
    <>
      {children(page, !pageToken)}
      {/* A list may shrink to one page after the next was asked for. */}
      {page.nextPageToken &&
        (asked ? (
          <Paged {...props} pageToken={page.nextPageToken} />
        ) : (
          <button type="button" class="button" onClick={() => setAsked(true)}>
            {more}
          </button>
        ))}
    </>
  );
}
