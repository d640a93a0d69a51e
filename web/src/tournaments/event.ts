import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import {
  type DeedSchema,
  type Entry,
  EntryState,
  Format,
  type Game,
  type Tournament,
  type TournamentSettings,
  TournamentState,
} from "../gen/kozel/v1/tournament_pb";
import { tournaments } from "../net/api";
import { once } from "../net/request";

type DeedKind = NonNullable<MessageInitShape<typeof DeedSchema>["kind"]>;

/** A tournament as it was last fetched, and the reader's part in it. */
export class Evening {
  readonly settings: TournamentSettings;
  /** The reader's entry: the one that is in or waits, or else the latest. */
  readonly own: Entry | undefined;

  /** `aheadMs` is how far the server's clock is ahead of this device's. */
  constructor(
    readonly tournament: Tournament,
    readonly aheadMs: number,
    private readonly readerId: string | undefined,
    readonly refresh: () => void,
  ) {
    this.settings = tournament.settings as TournamentSettings;
    const own = tournament.entries.filter(({ pair }) => pair?.players.some(({ id }) => id === readerId));
    this.own = own.find(isLive) ?? own.pop();
  }

  get path(): string {
    return `/tournaments/${this.tournament.id}`;
  }

  get started(): boolean {
    return this.tournament.rounds.length > 0;
  }

  get cancelled(): boolean {
    return this.tournament.state === TournamentState.CANCELLED;
  }

  get over(): boolean {
    return this.cancelled || this.tournament.state === TournamentState.FINISHED;
  }

  get knockout(): boolean {
    return this.settings.format === Format.KNOCKOUT;
  }

  get round() {
    return this.tournament.rounds[this.tournament.rounds.length - 1];
  }

  get owned(): boolean {
    return this.tournament.organiser?.id === this.readerId;
  }

  get organised(): boolean {
    return !this.cancelled && (this.owned || this.tournament.deputies.some(({ id }) => id === this.readerId));
  }

  entry(number: number): Entry | undefined {
    return this.tournament.entries[number - 1];
  }

  secondsUntil(time: Timestamp): number {
    return Math.max(0, Math.ceil((timestampMs(time) - this.aheadMs - Date.now()) / 1000));
  }

  async organise(kind: DeedKind): Promise<void> {
    await once(tournaments.organise, { tournamentId: this.tournament.id, deed: { kind } }).finally(
      this.refresh,
    );
  }
}

export function isLive({ state }: Entry): boolean {
  return state === EntryState.IN || state === EntryState.WAITING;
}

/** Two pairs meet in it. */
export function isMeeting({ entries }: Game): boolean {
  return entries.every(Boolean);
}
