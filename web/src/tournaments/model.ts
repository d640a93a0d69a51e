import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import type { Pair } from "../gen/kozel/v1/player_pb";
import {
  Authority,
  type DeedSchema,
  type Entry,
  EntryState,
  Format,
  type Game,
  type SeenSchema,
  type Tournament,
  type TournamentSettings,
  TournamentState,
} from "../gen/kozel/v1/tournament_pb";
import { faultOf } from "../net/connect";
import { withRequestId } from "../net/requestId";
import { retryBriefly } from "../net/retry";
import { tournaments } from "../net/tournamentsApi";
import { confirmEndOrReopen } from "./ConfirmEndOrReopen";
import { entriesOf, hasTwoPairs, sideOf } from "./games";
import { withLineWords } from "./winnersStay/wording";
import { wordsFor } from "./wording";

export type OrganiserAction = NonNullable<MessageInitShape<typeof DeedSchema>["kind"]>;

interface OrganiseOptions {
  /** What the organiser was looking at. */
  seen?: MessageInitShape<typeof SeenSchema>["what"];
  /** They have been told that it ends or reopens the tournament. */
  warned?: boolean;
  onDone?(): void;
}

/** A tournament as it was last fetched, and the reader's part in it. */
export class TournamentModel {
  readonly settings: TournamentSettings;
  /** The reader's entry: the one that is in or waits, or else the latest. */
  readonly own: Entry | undefined;

  /** `aheadMs` is how far the server's clock is ahead of this device's. */
  constructor(
    readonly tournament: Tournament,
    private readonly aheadMs: number,
    readerId: string | undefined,
    private readonly authority: Authority,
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

  get winnersStay(): boolean {
    return this.settings.format === Format.WINNERS_STAY;
  }

  /** Whether people enter alone, so that an entry is one person. */
  get solo(): boolean {
    return this.settings.partners > 0;
  }

  /** Whether enough are in to fill a table. */
  get hasTable(): boolean {
    return this.playing.length >= (this.solo ? 4 : 2);
  }

  /** As `pageWords`, but it speaks of people where they enter alone. */
  get words() {
    return withLineWords(wordsFor(this.solo), this.settings);
  }

  get round() {
    return this.tournament.rounds[this.tournament.rounds.length - 1];
  }

  get isOwner(): boolean {
    return this.authority === Authority.FULL;
  }

  get isOrganiser(): boolean {
    return !this.cancelled && this.authority !== Authority.UNSPECIFIED;
  }

  /** How many of the present round's games have a result, and how many there are. Byes are not counted. */
  get resultsIn(): [number, number] {
    const games = this.round?.games.filter(hasTwoPairs) ?? [];
    return [games.filter(({ decision }) => decision).length, games.length];
  }

  get playing(): Entry[] {
    return this.tournament.entries.filter(({ state }) => state === EntryState.IN);
  }

  /** The waiting list, in order. */
  get waiting(): Entry[] {
    const waiting = this.tournament.entries.filter(({ state }) => state === EntryState.WAITING);
    return waiting.sort((one, other) => (one.turn || one.number) - (other.turn || other.number));
  }

  entry(number: number): Entry | undefined {
    return this.tournament.entries[number - 1];
  }

  secondsUntil(time: Timestamp): number {
    return Math.max(0, Math.ceil((timestampMs(time) - this.aheadMs - Date.now()) / 1000));
  }

  /** Returns an entry's pair as it was in that round, before any later substitution. */
  pairIn(round: number, number: number): Pair | undefined {
    const entry = this.entry(number);
    return (entry?.earlier.find(({ lastRound }) => lastRound >= round) ?? entry)?.pair;
  }

  /** Returns who plays on a side of a game of that round, as a pair, even if the two entered alone. */
  sideIn(round: number, game: Game, side: number): Pair | undefined {
    const [first, partner] = sideOf(game, side).map((entry) => this.pairIn(round, entry));
    return first && partner ? { ...first, players: [...first.players, ...partner.players] } : first;
  }

  /** Whether the reader is in a game. */
  isOwn(game: Game): boolean {
    return entriesOf(game).includes(this.own?.number ?? 0);
  }

  async fetchAgain(): Promise<Tournament> {
    const request = { tournamentId: this.tournament.id };
    return (await retryBriefly(() => tournaments.getTournament(request))).tournament as Tournament;
  }

  /**
   * Sends an organiser's action. If the server says that it would end or reopen the tournament, it asks
   * first.
   */
  async organise(kind: OrganiserAction, { seen, warned, onDone }: OrganiseOptions = {}): Promise<void> {
    const request = { tournamentId: this.tournament.id, deed: { kind }, seen: seen && { what: seen } };
    const send = (askFirst: boolean) =>
      withRequestId(tournaments.organise, { ...request, askFirst }).finally(this.refresh);
    try {
      await send(!warned);
    } catch (thrown) {
      const { reason } = faultOf(thrown);
      if (reason !== "would_end" && reason !== "would_reopen") throw thrown;
      if (!(await confirmEndOrReopen(reason === "would_end"))) return;
      await send(false);
    }
    onDone?.();
  }
}

export function isLive({ state }: Entry): boolean {
  return state === EntryState.IN || state === EntryState.WAITING;
}
