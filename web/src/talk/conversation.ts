import { batch, computed, signal } from "@preact/signals";
import { readStored, tableKey, writeStored } from "../device/storage";
import type { Remark, SayRequest } from "../gen/kozel/v1/talk_pb";
import { type Fault, isTransient, newId, talk } from "../net/api";
import { refetcher } from "../net/resource";
import { myId } from "../net/session";
import { socket } from "../net/socket";
import { hints } from "../net/subscriptions";
import { retryBriefly } from "../ui/request";

const MAX_REMARKS = 100;

/** What is said at one table, from its gathering until after its match. */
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
  private following = false;
  /** Muting somebody changes what was said before, so new remarks alone will not always do. */
  private fromTheStart = true;

  constructor(readonly tableId: string) {
    this.readUpTo.value = readStored<number>(tableKey("read", tableId)) ?? 0;
  }

  /** Returns the way to stop. */
  follow(): () => void {
    this.following = true;
    const stops = [
      hints.subscribe(() => {
        this.fromTheStart = true;
        this.fetch();
      }),
      socket.listen({
        onConnect: () => undefined,
        receive: ({ body }) =>
          body.case === "talkChanged" && body.value.tableId === this.tableId && this.fetch(),
      }),
    ];
    return () => {
      this.following = false;
      for (const stop of stops) stop();
    };
  }

  async say(said: SayRequest["said"]): Promise<void> {
    const request = { tableId: this.tableId, said, requestId: newId() };
    await retryBriefly(() => talk.say(request));
    this.fetch();
  }

  markRead(): void {
    const last = Math.max(this.readUpTo.value, ...this.unread.value.map(({ number }) => Number(number)));
    if (last === this.readUpTo.value) return;
    this.readUpTo.value = last;
    writeStored(tableKey("read", this.tableId), last);
  }

  readonly fetch = refetcher(
    async () => {
      if (!this.following) return;
      const known = this.fromTheStart ? [] : (this.remarks.peek() ?? []);
      this.fromTheStart = false;
      const answer = await talk.listRemarks({
        tableId: this.tableId,
        after: known[known.length - 1]?.number,
      });
      batch(() => {
        this.remarks.value = [...known, ...answer.remarks].slice(-MAX_REMARKS);
        this.freeText.value = answer.freeText;
        this.fault.value = undefined;
      });
    },
    (fault) => {
      this.fromTheStart = true;
      this.fault.value = fault;
    },
  );
}
