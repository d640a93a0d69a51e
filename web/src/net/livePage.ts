import { create, type DescMessage, fromBinary, type MessageShape } from "@bufbuild/protobuf";
import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { PageUpdateSchema, type Patch } from "../gen/kozel/v1/page_pb";
import { patched } from "./patch";
import { type Handlers, resource, useLoaded } from "./resource";
import { myId } from "./session";
import { socket } from "./socket";
import { pageShown } from "./subscriptions";

/** The page is fetched if the socket has not brought it within this time. */
const UPDATE_TIMEOUT_MS = 2500;
/** The page is polled while the socket brings no updates, since a hint can be lost, and presence has none. */
const POLL_MS = 20_000;
const NO_VERSION = new Uint8Array();

interface LivePage<Page> {
  page: Page;
  /** How far the server's clock is ahead of this device's. Only a tournament has it. */
  aheadMs: number;
}

/** Keeps a club or a tournament fresh: by the socket's updates, and by `load` whenever there are none. */
export function livePage<Schema extends DescMessage>(
  pageId: string,
  schema: Schema,
  load: () => Promise<MessageShape<Schema>>,
  { onValue, onFault }: Handlers<LivePage<MessageShape<Schema>>>,
) {
  /** The page as the socket's updates have made it. A fetched one has no version, and is only shown. */
  let page = create(schema);
  const subscription = { pageId, pageUpdates: true, pageVersion: NO_VERSION as Uint8Array };
  let isFetching = false;
  let updateTimer: ReturnType<typeof setTimeout> | undefined;
  let unsubscribers: (() => void)[] = [];

  function show(page: MessageShape<Schema>, now?: Timestamp): void {
    onValue({ page, aheadMs: now ? timestampMs(now) - Date.now() : 0 });
  }

  const fetcher = resource(load, {
    pollMs: POLL_MS,
    onValue: (answer) => show(answer, (answer as { now?: Timestamp }).now),
    onFault,
  });

  function fetchPage(): void {
    clearTimeout(updateTimer);
    if (isFetching) fetcher.refresh();
    else fetcher.start();
    isFetching = true;
  }

  function stopFetching(): void {
    clearTimeout(updateTimer);
    fetcher.stop();
    isFetching = false;
  }

  function awaitUpdate(): void {
    clearTimeout(updateTimer);
    updateTimer = setTimeout(fetchPage, UPDATE_TIMEOUT_MS);
  }

  function apply(encoded: Uint8Array): void {
    const { fromVersion, version, patch, now } = fromBinary(PageUpdateSchema, encoded);
    if (fromVersion.length > 0 && `${fromVersion}` !== `${subscription.pageVersion}`) {
      subscription.pageVersion = NO_VERSION;
      refresh();
      return;
    }
    stopFetching();
    page = patched(schema, fromVersion.length > 0 ? page : create(schema), patch as Patch);
    subscription.pageVersion = version;
    show(page, now);
  }

  /** Asks for the page as it is now, as after one's own write. */
  function refresh(): void {
    if (unsubscribers.length === 0) return;
    if (isFetching || socket.lost.peek() || socket.refusal.peek()) fetchPage();
    else awaitUpdate();
    pageShown.value = () => subscription;
  }

  function start(): void {
    unsubscribers = [
      socket.listen({
        onConnect: () => isFetching || awaitUpdate(),
        receive({ body }) {
          if (body.case !== "pageChanged" || body.value.pageId !== pageId) return;
          if (body.value.update) apply(body.value.update);
          else fetchPage();
        },
        refused: fetchPage,
      }),
      socket.lost.subscribe((isLost) => isLost && !isFetching && awaitUpdate()),
    ];
    refresh();
  }

  function stop(): void {
    for (const unsubscribe of unsubscribers.splice(0)) unsubscribe();
    stopFetching();
    if (pageShown.peek()?.() === subscription) pageShown.value = undefined;
  }

  return { start, stop, refresh };
}

/** A `livePage` that lives while its component is shown. */
export function useLivePage<Schema extends DescMessage>(
  id: string,
  schema: Schema,
  load: () => Promise<MessageShape<Schema>>,
) {
  return useLoaded<LivePage<MessageShape<Schema>>>(
    (handlers) => livePage(id, schema, load, handlers),
    [id, myId.value],
  );
}
