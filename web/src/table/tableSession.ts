import { signal } from "@preact/signals";
import { recall, remember, tableKey } from "../device/storage";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { archive, type Fault, faultOf, insist, lobby, willPass } from "../net/api";
import { backoffMs } from "../net/retry";
import { goTo } from "../ui/navigation";
import { LiveTable } from "./liveTable";

/** A safety net, for a hint that is lost. */
const LOOK_AGAIN_MS = 5000;
const STARTING_MS = 1000;

/** Finds out what a table's link leads to now, and follows it from gathering to the match's end. */
export class Visit {
  /** As the lobby has it, until there is a seat to play from. */
  readonly table = signal<Table>();
  readonly live = signal<LiveTable>();
  readonly fault = signal<Fault>();
  /** Only the latest errand may change anything: answers can overtake each other. */
  private errand = 0;
  private badTickets = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly ticketKey: string;

  constructor(private readonly tableId: string) {
    this.ticketKey = tableKey("ticket", tableId);
  }

  /** A kept ticket is tried first, because it needs neither the lobby nor its database. */
  begin(): void {
    const ticket = recall<string>(this.ticketKey);
    if (ticket) this.sit(ticket);
    else this.look();
  }

  end(): void {
    this.errand++;
    clearTimeout(this.timer);
    this.live.value?.close();
  }

  look = (): void => {
    this.fetch(
      () => this.tableOrWayOn(),
      willPass,
      (found) => (typeof found === "object" ? this.found(found) : goTo(found, "replaceState")),
    );
  };

  /** A path, if a tournament has called the table off, or the lobby has forgotten it and the archive has not. */
  private async tableOrWayOn(): Promise<Table | string> {
    try {
      return (await lobby.getTable({ tableId: this.tableId })).table as Table;
    } catch (thrown) {
      if (faultOf(thrown).code !== ErrorCode.NOT_FOUND) throw thrown;
      const tournamentId = this.table.value?.tournamentId;
      if (tournamentId) return `/tournaments/${tournamentId}`;
      await archive.getMatch({ matchId: this.tableId });
      return `/matches/${this.tableId}`;
    }
  }

  private found(table: Table): void {
    if (table.state === TableState.FINISHED) this.conclude(table.latestTableId);
    else if (table.ticket) this.sit(table.ticket);
    else if (table.public && table.state === TableState.PLAYING && table.yourSeat === undefined) this.sit();
    else {
      this.live.value?.close();
      this.live.value = undefined;
      this.table.value = table;
      this.timer = setTimeout(this.look, table.state === TableState.STARTING ? STARTING_MS : LOOK_AGAIN_MS);
    }
  }

  /** With no ticket, as a spectator. */
  private sit(ticket?: string): void {
    this.end();
    remember(this.ticketKey, ticket);
    this.live.value = new LiveTable(this.tableId, ticket, ({ code }) => {
      remember(this.ticketKey, undefined);
      if (code === ErrorCode.MATCH_OVER) this.foundOver();
      else this.timer = setTimeout(this.look, this.badTickets++ && backoffMs(this.badTickets));
    });
    this.live.value.open();
  }

  private get watched(): boolean {
    return !!this.live.value?.view.value;
  }

  /** The ending needs no lobby, so one that is away is not waited for. */
  private foundOver(): void {
    const ask = async () => (await lobby.getTable({ tableId: this.tableId })).table?.latestTableId;
    if (this.watched) this.fetchEnding();
    else this.fetch(() => ask().catch(() => undefined), willPass, this.conclude);
  }

  /** Whoever saw the match is shown its end. Anybody else has come for the evening, which may have moved on. */
  private conclude = (latestTableId?: string): void => {
    if (latestTableId && !this.watched) goTo(`/t/${latestTableId}`, "replaceState");
    else this.fetchEnding();
  };

  private fetchEnding(): void {
    this.fetch(
      () => archive.getMatch({ matchId: this.tableId }),
      (fault) => willPass(fault) || fault.code === ErrorCode.NOT_FOUND,
      ({ view }) => {
        if (!view || (view.yourSeat === undefined && !this.watched))
          return goTo(`/matches/${this.tableId}`, "replaceState");
        this.live.value ??= new LiveTable(this.tableId, undefined, () => undefined);
        this.live.value.conclude(view);
      },
    );
  }

  private fetch<T>(
    call: () => Promise<T>,
    passes: (fault: Fault) => boolean,
    then: (answer: T) => void,
  ): void {
    clearTimeout(this.timer);
    const errand = ++this.errand;
    const goOn = (fault: Fault) => {
      if (errand !== this.errand) return false;
      if (willPass(fault) || !passes(fault)) this.fault.value = fault;
      return passes(fault);
    };
    insist(call, goOn).then(
      (answer) => {
        if (errand !== this.errand) return;
        this.fault.value = undefined;
        then(answer);
      },
      () => undefined,
    );
  }
}
