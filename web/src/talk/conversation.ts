import { batch, computed, signal } from "@preact/signals";
import { readStored, tableKey, writeStored } from "../device/storage";
import { TableState } from "../gen/kozel/v1/lobby_pb";
import type { Remark, SayRequest } from "../gen/kozel/v1/talk_pb";
import { talk } from "../net/api";
import type { Fault } from "../net/connect";
import { inbox } from "../net/inbox";
import { newId } from "../net/requestId";
import { resource } from "../net/resource";
import { isTransient, retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { socket } from "../net/socket";
import { onInvalidated } from "../net/topics";

const MAX_REMARKS = 100;

/**
 * The server's rule: only phrases at a public or rated table until its end, and anywhere during a rated
 * match.
 */
export function allowsFreeText(tableId: string, isPhrasesOnly: boolean): boolean {
  return (
    !isPhrasesOnly &&
    !inbox.value.tables.some(({ id, state, rated, tournamentId, public: isPublic }) =>
      id === tableId ? rated || isPublic : state !== TableState.GATHERING && (rated || tournamentId),
    )
  );
}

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

  /** Muting somebody hides their earlier remarks too, so fetching only the new ones is not always enough. */
  private needsFullFetch = true;
  /** Nothing has been said, as far as we know, so nothing is fetched. */
  private isIdle = false;

  constructor(readonly tableId: string) {
    this.readUpTo.value = readStored<number>(tableKey("read", tableId)) ?? 0;
  }

  /** Keeps the remarks up to date. A `silent` table has none so far. Returns the function that stops it. */
  follow(silent: boolean): () => void {
    this.needsFullFetch = true;
    this.isIdle = false;
    // A player who sits down again is let in again, and at a silent table no fetch would show it.
    this.fault.value = undefined;
    let hasReconnected = false;
    const stops = [
      onInvalidated(["talk"], () => {
        this.needsFullFetch = true;
        if (!(hasReconnected && this.startIfIdle())) this.refresh();
      }),
      socket.listen({
        // A remark may have been missed meanwhile. The server's hint says when to look, so that a crowd takes turns.
        onConnect: () => (hasReconnected = this.isIdle),
        receive: ({ body }) =>
          body.case === "talkChanged" &&
          body.value.tableId === this.tableId &&
          (this.startIfIdle() || this.refresh()),
      }),
    ];
    this.isIdle = silent;
    if (silent) this.remarks.value ??= [];
    else this.fetcher.start();
    return () => {
      this.isIdle = false;
      this.fetcher.stop();
      for (const stop of stops) stop();
    };
  }

  /** Starts to fetch remarks if it was idle, and returns whether it was. */
  startIfIdle(): boolean {
    if (!this.isIdle) return false;
    this.isIdle = false;
    this.fetcher.start();
    return true;
  }

  /** Text that was held back during a rated match is there to be fetched after it. */
  setFreeText(isAllowed: boolean): void {
    this.freeText.value = isAllowed;
    this.refresh();
  }

  async say(said: SayRequest["said"]): Promise<void> {
    const request = { tableId: this.tableId, said, requestId: newId() };
    await retryBriefly(() => talk.say(request));
    if (!this.startIfIdle()) this.refresh();
  }

  markRead(): void {
    const last = Math.max(this.readUpTo.value, ...this.unread.value.map(({ number }) => Number(number)));
    if (last === this.readUpTo.value) return;
    this.readUpTo.value = last;
    writeStored(tableKey("read", this.tableId), last);
  }

  private async load() {
    const known = this.needsFullFetch ? [] : (this.remarks.peek() ?? []);
    this.needsFullFetch = false;
    const { remarks } = await talk.listRemarks({
      tableId: this.tableId,
      after: known[known.length - 1]?.number,
    });
    return [...known, ...remarks].slice(-MAX_REMARKS);
  }

  private readonly fetcher = resource(() => this.load(), {
    onValue: (remarks) =>
      batch(() => {
        this.remarks.value = remarks;
        this.fault.value = undefined;
      }),
    onFault: (fault) => {
      this.needsFullFetch = true;
      this.fault.value = fault;
    },
  });

  readonly refresh = this.fetcher.refresh;
}
