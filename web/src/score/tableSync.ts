// Keeps this browser's copies of tournament tables' sheets, and sends what has been entered in them.

import { signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { SheetState, type SheetTable, type TableGame } from "../gen/kozel/v1/score_sheet_pb";
import { type Fault, faultOf } from "../net/connect";
import { newId } from "../net/requestId";
import { isTransient, retryBriefly } from "../net/retry";
import { scoreSheets } from "./api";
import { stored } from "./stored";
import { answered, hasUnsent, type TableCopy, withinLimit } from "./tableCopy";

/** Polls are slow, since all the phones in a hall share one address and its rate limit. */
const POLL_MS = 10_000;
/** They are faster while something waits to be sent or confirmed. */
const EAGER_POLL_MS = 4000;

/** The one opened last comes first. */
export const copies = stored<TableCopy[]>("score:tables", []);

/** A code without its secret, so that a table keeps its copy when the codes are replaced. */
function tableOf(code: string): string {
  return code.slice(0, code.lastIndexOf("-"));
}

function device(): string {
  const id = readStored<string>("score:device") ?? newId();
  writeStored("score:device", id);
  return id;
}

/** A gateway of an older release knows no such method. That is temporary, so it counts as an outage. */
function failureOf(thrown: unknown): Fault {
  const fault = faultOf(thrown);
  return fault.code === ErrorCode.NOT_FOUND && !fault.reason ? faultOf(undefined) : fault;
}

const syncs = new Map<string, TableSync>();

export function syncOf(code: string): TableSync {
  const sync = syncs.get(tableOf(code)) ?? new TableSync(code);
  syncs.set(tableOf(code), sync);
  return sync;
}

/** Sends what is left from other tables, and from earlier visits. */
export function sendUnsent(): void {
  for (const copy of copies.read().filter(hasUnsent)) syncOf(copy.code).refresh();
}

addEventListener("online", () => {
  for (const sync of syncs.values()) sync.refresh();
});
document.addEventListener("visibilitychange", () => {
  for (const sync of syncs.values()) sync.refresh();
});

/** One table's calls, which never overlap. It works while the sheet is on show, or has something unsent. */
export class TableSync {
  /** Why the last call failed. */
  readonly fault = signal<Fault>();
  private isShown = false;
  private justOpened = false;
  private isWaiting = false;
  private calls: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private code: string) {}

  /** The copy, for rendering. */
  get shown(): TableCopy {
    return this.ownIn(copies.shown.value);
  }

  /** Follows the table until the returned function is called. */
  show(code: string): () => void {
    this.code = code;
    this.isShown = this.justOpened = true;
    this.fault.value = undefined;
    this.refresh();
    return () => {
      this.isShown = false;
    };
  }

  change(changed: (copy: TableCopy) => TableCopy): void {
    this.justOpened = false;
    this.store(changed);
    this.refresh();
  }

  /** Confirms or disputes the sheet on show. Throws if that fails. */
  answer(agree: boolean): Promise<void> {
    const { game } = this.shown;
    const request = { ...this.request(this.shown), seenRevision: game?.sheet?.revision, agree };
    this.justOpened = false;
    return this.enqueue(async () => {
      try {
        this.applyAnswer(game, await retryBriefly(() => scoreSheets.answerTableSheet(request)));
      } catch (thrown) {
        if (faultOf(thrown).code === ErrorCode.STALE) await this.exchange();
        throw thrown;
      }
    });
  }

  refresh(): void {
    if (this.isWaiting) return;
    this.isWaiting = true;
    void this.enqueue(async () => {
      this.isWaiting = false;
      clearTimeout(this.timer);
      if (!hasUnsent(this.read()) && (!this.isShown || document.hidden)) return;
      const fault = await this.exchange().then(() => undefined, failureOf);
      this.fault.value = fault;
      if (fault?.code === ErrorCode.NOT_FOUND) return;
      const copy = this.read();
      const isEager = hasUnsent(copy) || copy.game?.sheet?.state === SheetState.FINISHED;
      const waitMs = Math.max(isEager ? EAGER_POLL_MS : POLL_MS, 1000 * (fault?.waitSeconds ?? 0));
      this.timer = setTimeout(() => this.refresh(), waitMs);
    });
  }

  /** Sends the draft if there is one, and takes in the table as it then is. */
  private async exchange(): Promise<void> {
    const copy = this.read();
    const request = this.request(copy);
    let refusal: unknown;
    if (hasUnsent(copy)) {
      try {
        const draft = { sheet: copy.draft, seenRevision: copy.game?.sheet?.revision };
        return this.applyAnswer(copy.game, await scoreSheets.saveTableSheet({ ...request, ...draft }));
      } catch (thrown) {
        if (isTransient(faultOf(thrown))) throw thrown;
        refusal = thrown;
      }
    }
    this.applyAnswer(copy.game, await scoreSheets.getTableSheet(request));
    if (refusal && hasUnsent(this.read()) && faultOf(refusal).code !== ErrorCode.STALE) throw refusal;
  }

  private applyAnswer(asked: TableGame | undefined, { table }: { table?: SheetTable }): void {
    // It is not needed here, and JSON cannot hold bytes.
    for (const game of [table?.game, table?.earlier]) Reflect.deleteProperty(game?.sheet ?? {}, "keeper");
    // A code is kept only once it has worked, so that scanning an old card loses nothing.
    this.store((copy) => answered({ ...copy, code: this.code }, asked, table as SheetTable, this.justOpened));
    this.justOpened = false;
  }

  private request({ game }: TableCopy) {
    return { code: this.code, device: device(), gameId: game?.id ?? "" };
  }

  private enqueue(call: () => Promise<void>): Promise<void> {
    const done = this.calls.then(call);
    this.calls = done.catch(() => undefined);
    return done;
  }

  private read(): TableCopy {
    return this.ownIn(copies.read());
  }

  private ownIn(all: TableCopy[]): TableCopy {
    return all.find(({ code }) => tableOf(code) === tableOf(this.code)) ?? { code: this.code };
  }

  private store(changed: (copy: TableCopy) => TableCopy): void {
    copies.change((all) => {
      const own = this.ownIn(all);
      if (all.includes(own) && !this.isShown) return all.map((one) => (one === own ? changed(own) : one));
      return withinLimit([changed(own), ...all.filter((one) => one !== own)]);
    });
  }
}
