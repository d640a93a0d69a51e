import { signal } from "@preact/signals";
import { readStored, tableKey, writeStored } from "../device/storage";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { followTable } from "../lobby/tableChanges";
import { archive, lobby } from "../net/api";
import { type Fault, faultOf } from "../net/connect";
import { ownTable } from "../net/inbox";
import { type Resource, resource } from "../net/resource";
import { backoffMs, isTransient } from "../net/retry";
import { socket } from "../net/socket";
import { goTo } from "../ui/navigation";
import { LiveTable } from "./liveTable";

/** An open table is polled, for who is away, and in case a frame is lost. */
const POLL_MS = 10_000;
/** How long to wait for the socket to bring a table, or the start of its match, before fetching it. */
const FRAME_TIMEOUT_MS = 1000;
/** A table that has only just been opened reaches the gateway a moment after its hint. */
const AFTER_HINT_MS = 200;
/** The archive is asked so many times, which takes about five seconds, before a match counts as missing. */
export const ARCHIVE_TRIES = 5;

/** A match that has stopped and is not in the archive. After a restore, the lobby may lack its table too. */
interface MissingMatch {
  table?: Table;
}

/** Finds what a table's link leads to now, and follows the table from its opening to the match's end. */
export class TableSession {
  /** The lobby's table, which is shown until the match starts. */
  readonly table = signal<Table>();
  readonly live = signal<LiveTable>();
  readonly missing = signal<MissingMatch>();
  readonly fault = signal<Fault>();
  private request?: Resource;
  private unfollow?: () => void;
  private badTickets = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly ticketKey: string;

  constructor(private readonly tableId: string) {
    this.ticketKey = tableKey("ticket", tableId);
  }

  /** Starts with a stored ticket if there is one, because that needs neither the lobby nor its database. */
  start(): void {
    const ticket = readStored<string>(this.ticketKey);
    if (ticket) this.connect(ticket);
    else this.follow();
  }

  stop(): void {
    this.request?.stop();
    this.unfollow?.();
    this.unfollow = undefined;
    clearTimeout(this.timer);
    this.live.value?.close();
  }

  /** Shows a table that a frame or an answer has brought, or with none fetches it. */
  update = (table?: Table): void => {
    if (!this.unfollow) return;
    const shown = this.table.value;
    // Only a fetched table says who is away, and where a finished one's players have gone.
    if (table && table.state !== TableState.FINISHED) {
      for (const place of table.places) {
        place.away = !!shown?.places.some(({ player, away }) => away && player?.id === place.player?.id);
      }
      this.request?.stop();
      this.fault.value = undefined;
      this.onTable(table);
    } else if (shown) this.refreshAfter(AFTER_HINT_MS);
    else this.refresh();
  };

  private follow(): void {
    const own = ownTable(this.tableId);
    this.unfollow = followTable(this.tableId, this.update);
    if (own) this.onTable(own);
    else if (socket.isOpen) this.refreshAfter(FRAME_TIMEOUT_MS);
    else this.refresh();
  }

  private refreshAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.refresh, ms);
  }

  refresh = (): void => {
    this.fetch(
      () => this.tableOrRedirect(),
      isTransient,
      (found) => (typeof found === "object" ? this.onTable(found) : goTo(found, "replaceState")),
    );
  };

  /**
   * Fetches the table. If the lobby no longer has it, returns the path of its arrangement, tournament or
   * replay.
   */
  private async tableOrRedirect(): Promise<Table | string> {
    try {
      return (await lobby.getTable({ tableId: this.tableId })).table as Table;
    } catch (thrown) {
      if (faultOf(thrown).code !== ErrorCode.NOT_FOUND) throw thrown;
      const { tournamentId, arrangementId } = this.table.value ?? {};
      if (arrangementId) return `/a/${arrangementId}`;
      if (tournamentId) return `/tournaments/${tournamentId}`;
      await archive.getMatch({ matchId: this.tableId });
      return `/matches/${this.tableId}`;
    }
  }

  private onTable(given: Table): void {
    const shown = this.table.value;
    const table = shown && shown.revision > given.revision && !this.live.value ? shown : given;
    if (table.state === TableState.FINISHED) {
      this.stop();
      // An old link takes a newcomer on to the players' latest table, even if this one's match was lost.
      const isNewcomer = table.latestTableId && table.yourSeat === undefined && !this.sawMatch;
      if (table.lost && !isNewcomer) this.missing.value = { table };
      else this.showEnding(table.latestTableId);
      return;
    }
    const watching = table.public && table.state === TableState.PLAYING && table.yourSeat === undefined;
    if (table.ticket || watching) this.connect(table.ticket || undefined);
    else {
      this.live.value?.close();
      this.live.value = undefined;
      this.unfollow ??= followTable(this.tableId, this.update);
      this.refreshAfter(table.state === TableState.STARTING ? FRAME_TIMEOUT_MS : POLL_MS);
    }
    this.table.value = table;
  }

  /** Connects to the running table: to a seat with a ticket, or as a spectator without one. */
  private connect(ticket?: string): void {
    this.stop();
    writeStored(this.ticketKey, ticket);
    this.live.value = new LiveTable(this.tableId, ticket, ({ code }) => {
      writeStored(this.ticketKey, undefined);
      if (code === ErrorCode.MATCH_OVER) this.onMatchOver();
      else this.timer = setTimeout(this.refresh, this.badTickets++ && backoffMs(this.badTickets));
    });
    this.live.value.open();
  }

  private get sawMatch(): boolean {
    return !!this.live.value?.view.value;
  }

  /**
   * Handles a match that is already over. The ending needs no lobby, so a failed lobby call is not retried.
   */
  private onMatchOver(): void {
    const ask = async () => (await lobby.getTable({ tableId: this.tableId })).table?.latestTableId;
    if (this.sawMatch) this.fetchEnding();
    else this.fetch(() => ask().catch(() => undefined), isTransient, this.showEnding);
  }

  /** Shows the ending to whoever saw the match, and sends anybody else to the players' latest table. */
  private showEnding = (latestTableId?: string): void => {
    if (latestTableId && !this.sawMatch) goTo(`/t/${latestTableId}`, "replaceState");
    else this.fetchEnding();
  };

  /** Fetches the match's last view or, if the match is lost, its table. */
  private async endingOrLoss(isLate: boolean): Promise<{ view?: TableView; lost?: Table }> {
    try {
      return await archive.getMatch({ matchId: this.tableId });
    } catch (thrown) {
      let table: Table | undefined;
      let hasStopped: boolean;
      try {
        ({ table } = await lobby.getTable({ tableId: this.tableId }));
        hasStopped = table?.state === TableState.FINISHED;
      } catch (refusal) {
        hasStopped = faultOf(refusal).code === ErrorCode.NOT_FOUND;
      }
      if (table?.lost) return { lost: table };
      // A late result cannot be told from a lost one, so the page says so, and keeps asking.
      if (isLate && hasStopped && faultOf(thrown).code === ErrorCode.NOT_FOUND)
        this.missing.value = { table };
      throw thrown;
    }
  }

  private fetchEnding(): void {
    let tries = 0;
    this.fetch(
      () => this.endingOrLoss(++tries >= ARCHIVE_TRIES),
      (fault) => isTransient(fault) || fault.code === ErrorCode.NOT_FOUND,
      ({ view, lost }) => {
        this.missing.value = lost && { table: lost };
        if (lost) return;
        if (!view || (view.yourSeat === undefined && !this.sawMatch))
          return goTo(`/matches/${this.tableId}`, "replaceState");
        this.live.value ??= new LiveTable(this.tableId, undefined, () => undefined);
        this.live.value.showEnding(view);
      },
    );
  }

  /** Makes a call in place of any that is on its way. */
  private fetch<T>(
    call: () => Promise<T>,
    retryIf: (fault: Fault) => boolean,
    then: (answer: T) => void,
  ): void {
    clearTimeout(this.timer);
    this.request?.stop();
    this.request = resource(call, {
      retryIf,
      onValue: (answer) => {
        this.fault.value = undefined;
        then(answer);
      },
      onFault: (fault) => {
        this.fault.value = fault;
      },
    });
    this.request.start();
  }
}
