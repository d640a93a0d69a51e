import { batch, computed, signal } from "@preact/signals";
import { readStored, tableKey, writeStored } from "../device/storage";
import type { Remark, SayRequest } from "../gen/kozel/v1/talk_pb";
import { talk } from "../net/api";
import type { Fault } from "../net/connect";
import { newId } from "../net/requestId";
import { resource } from "../net/resource";
import { isTransient, retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { socket } from "../net/socket";
import { onInvalidated } from "../net/topics";

const MAX_REMARKS = 100;

/** The chat of one table, from its opening until after its match. */
export class Conversation {
  /** Absent until they have been fetched. */
  readonly remarks = signal<Remark[]>();
  readonly freeText = signal(false);
  readonly fault = signal<Fault>();
  /** The server no longer lets us in: the match is long over, or we have stood up. */
  readonly closed = computed(() => !!this.fault.value && !isTransient(this.fault.value));
  private readonly readUpTo = signal(0);
  readonly unread = computed(() =>
    (this.remarks.value ?? []).filter(
      ({ number, speaker }) => number > this.readUpTo.value && speaker?.id !== myId.value,
    ),
  );

  /** Muting somebody changes what was said before, so new remarks alone will not always do. */
  private fromTheStart = true;

  constructor(readonly tableId: string) {
    this.readUpTo.value = readStored<number>(tableKey("read", tableId)) ?? 0;
  }

  /** Keeps the remarks up to date. Returns the function that stops it. */
  follow(): () => void {
    this.fromTheStart = true;
    this.fetcher.start();
    const stops = [
      onInvalidated(["talk"], () => {
        this.fromTheStart = true;
        this.refresh();
      }),
      socket.listen({
        onConnect: () => undefined,
        receive: ({ body }) =>
          body.case === "talkChanged" && body.value.tableId === this.tableId && this.refresh(),
      }),
    ];
    return () => {
      this.fetcher.stop();
      for (const stop of stops) stop();
    };
  }

  async say(said: SayRequest["said"]): Promise<void> {
    const request = { tableId: this.tableId, said, requestId: newId() };
    await retryBriefly(() => talk.say(request));
    this.refresh();
  }

  markRead(): void {
    const last = Math.max(this.readUpTo.value, ...this.unread.value.map(({ number }) => Number(number)));
    if (last === this.readUpTo.value) return;
    this.readUpTo.value = last;
    writeStored(tableKey("read", this.tableId), last);
  }

  private async load() {
    const known = this.fromTheStart ? [] : (this.remarks.peek() ?? []);
    this.fromTheStart = false;
    const { remarks, freeText } = await talk.listRemarks({
      tableId: this.tableId,
      after: known[known.length - 1]?.number,
    });
    return { remarks: [...known, ...remarks].slice(-MAX_REMARKS), freeText };
  }

  private readonly fetcher = resource(() => this.load(), {
    onValue: ({ remarks, freeText }) =>
      batch(() => {
        this.remarks.value = remarks;
        this.freeText.value = freeText;
        this.fault.value = undefined;
      }),
    onFault: (fault) => {
      this.fromTheStart = true;
      this.fault.value = fault;
    },
  });

  readonly refresh = this.fetcher.refresh;
}
