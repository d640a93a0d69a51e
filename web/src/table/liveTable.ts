import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { batch, signal } from "@preact/signals";
import type { Verdict } from "../deal/check";
import { acceptedEntropy, recordAcceptedEntropy, recordView, verifyDeals } from "../deal/storedWitness";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Answer, ServerFrame } from "../gen/kozel/v1/socket_pb";
import { BotReason, CommandSchema, Phase, type TableView, type Update } from "../gen/kozel/v1/table_pb";
import { applyUpdate, sameVersion } from "../match/view";
import type { Fault } from "../net/connect";
import { newId } from "../net/requestId";
import { isTransient } from "../net/retry";
import { socket } from "../net/socket";
import { forResending, isHarmless, type PendingCommand, samePosition } from "./pendingCommands";

const ANSWER_TIMEOUT_MS = 5000;
const RETRY_MS = 1000;
const REJECTION_CODES = [ErrorCode.BAD_TICKET, ErrorCode.MATCH_OVER, ErrorCode.NOT_FOUND];

type Kind = NonNullable<MessageInitShape<typeof CommandSchema>["kind"]>;

/** One seat's connection, or a spectator's, to a running table: its view, and the commands on their way. */
export class LiveTable {
  readonly view = signal<TableView>();
  /** When the view's countdown was true, by this device's clock. */
  readonly countedAt = signal(0);
  readonly verdict = signal<Verdict>({ kind: "waiting" });
  readonly pendingCommands = signal<PendingCommand[]>([]);
  /** The server cannot reach the table. */
  readonly interrupted = signal(false);
  /** The match ended while we were not listening, and its last view is still to be fetched. */
  readonly gone = signal(false);
  /** Why the last command was refused. */
  readonly refusal = signal<Fault>();
  /** Why the socket was closed for good. */
  readonly socketFault = signal<Fault>();
  private listening = false;
  private stopListening?: () => void;
  private joining = false;
  private seatGivenUp = false;
  private entropyAnswered = false;

  /** With no ticket it watches. `onRejected` is called when the ticket is bad, or the table is gone. */
  constructor(
    readonly tableId: string,
    private readonly ticket: string | undefined,
    private readonly onRejected: (fault: Fault) => void,
  ) {}

  open(): void {
    this.listening = true;
    document.addEventListener("visibilitychange", this.reportHidden);
    this.stopListening = socket.listen({
      // Nothing comes after a match's last update.
      atTable: () => !this.view.value?.outcome,
      onConnect: () => this.join(),
      receive: (frame) => this.receive(frame),
      refused: (fault) => {
        this.socketFault.value = fault;
        this.close();
      },
    });
  }

  close(): void {
    this.listening = false;
    document.removeEventListener("visibilitychange", this.reportHidden);
    this.stopListening?.();
  }

  send(kind: Kind): void {
    const view = this.view.value;
    if (!view) return;
    const command = create(CommandSchema, { id: newId(), version: view.version, kind });
    this.refusal.value = undefined;
    this.pendingCommands.value = [...this.pendingCommands.value, { command, madeIn: view }];
    this.transmit(command.id);
  }

  /** Shows the archive's view of a match that is over. */
  showEnding(view: TableView): void {
    batch(() => this.show(view));
  }

  awaits(kind: Kind["case"]): boolean {
    return this.pendingCommands.value.some(({ command }) => command.kind.case === kind);
  }

  private join(): void {
    // A timer may outlive the visit, and the socket is then another table's.
    if (!this.listening) return;
    this.joining = true;
    if (this.ticket) socket.send({ case: "join", value: { ticket: this.ticket, hidden: document.hidden } });
    else socket.send({ case: "watch", value: { tableId: this.tableId } });
  }

  /**
   * The server calls a hidden player to their turn. A page that is shown again joins again, which undoes
   * this.
   */
  private reportHidden = (): void => {
    if (this.ticket && document.hidden) {
      socket.send({ case: "command", value: { id: newId(), kind: { case: "hidden", value: true } } });
    }
  };

  private find(id: string): PendingCommand | undefined {
    return this.pendingCommands.value.find(({ command }) => command.id === id);
  }

  private transmit(id: string): void {
    const sent = this.find(id);
    if (!sent || !this.view.value || this.joining || !this.listening) return;
    sent.command = forResending(sent, this.view.value);
    socket.send({ case: "command", value: sent.command });
    setTimeout(() => this.find(id) && socket.ping(), ANSWER_TIMEOUT_MS);
  }

  private receive({ body, answer }: ServerFrame): void {
    batch(() => {
      if (body.case === "view") this.show(body.value);
      else if (body.case === "update") this.apply(body.value);
      else if (body.case === "interruption") this.interrupted.value = true;
      else if (body.case === "error") this.handleError(body.value);
      else if (body.case === "heartbeat" && !this.interrupted.value) {
        if (this.joining || !sameVersion(body.value.version, this.view.value?.version)) this.join();
        else this.resend();
      }
      if (answer) this.handleAnswer(answer);
      if (body.case === "view") this.resend();
      if (body.case === "view" || body.case === "update") this.sendAutomaticCommands();
    });
  }

  private resend(): void {
    for (const { command } of this.pendingCommands.value) this.transmit(command.id);
  }

  private apply(update: Update): void {
    if (this.joining) return;
    const view = this.view.value && applyUpdate(this.view.value, update);
    if (view) this.show(view, update);
    else this.join();
  }

  private show(view: TableView, update?: Update): void {
    this.joining = false;
    this.interrupted.value = false;
    if (view.version?.step !== this.view.value?.version?.step) this.refusal.value = undefined;
    this.view.value = view;
    if (!update || update.status) this.countedAt.value = Date.now();
    recordView(this.tableId, view, (update ?? view).hand);
    if (!update || update.shuffle || update.newRound || update.showdown || update.outcome) {
      this.verdict.value = verifyDeals(this.tableId, view);
    }
    if (view.outcome) {
      this.close();
      this.pendingCommands.value = [];
    }
  }

  private handleError(fault: Fault): void {
    if (REJECTION_CODES.includes(fault.code)) {
      this.close();
      this.gone.value = fault.code === ErrorCode.MATCH_OVER;
      this.onRejected(fault);
    } else if (isTransient(fault)) {
      setTimeout(() => this.joining && this.join(), RETRY_MS);
    } else {
      this.refusal.value = fault;
    }
  }

  private handleAnswer({ commandId, error }: Answer): void {
    const sent = this.find(commandId);
    const view = this.view.value;
    if (!sent || !view) return;
    this.recordEntropyResult(sent, !error);
    if (error && isTransient(error)) {
      setTimeout(() => this.transmit(commandId), RETRY_MS);
      return;
    }
    // Only the epoch has changed: the view that came with this answer sends the move again.
    if (error?.code === ErrorCode.STALE && samePosition(sent.madeIn, view)) return;
    if (error?.code === ErrorCode.NOT_JOINED) {
      this.join();
      return;
    }
    this.pendingCommands.value = this.pendingCommands.value.filter((other) => other !== sent);
    if (error?.code === ErrorCode.SEAT_GIVEN_UP) this.seatGivenUp = true;
    if (error && !isHarmless(error, sent.command)) this.refusal.value = error;
  }

  /**
   * Records our entropy once the server has accepted it, or has ignored it by answering a later move first.
   */
  private recordEntropyResult({ command: { kind } }: PendingCommand, accepted: boolean): void {
    const ignored = kind.case === "play" && !this.entropyAnswered;
    if (kind.case === "entropy") this.entropyAnswered = true;
    else if (!ignored) return;
    for (const { command } of this.pendingCommands.value) {
      if (accepted && command.kind.case === "entropy")
        recordAcceptedEntropy(this.tableId, bytesToHex(command.kind.value));
    }
  }

  private sendAutomaticCommands(): void {
    const view = this.view.value;
    const seat = view?.seats[view.yourSeat ?? -1];
    if (!view || !seat || view.outcome) return;
    if (seat.bot === BotReason.AWAY && !seat.givenUp && !this.seatGivenUp && !this.awaits("takeBack")) {
      this.send({ case: "takeBack", value: {} });
    }
    if (view.status?.phase === Phase.SHUFFLING && !seat.ready && !this.awaits("entropy")) {
      const witness = recordView(this.tableId, view, undefined);
      const ours = witness?.seat === view.yourSeat && (acceptedEntropy(this.tableId) ?? witness?.ours);
      if (ours) this.send({ case: "entropy", value: hexToBytes(ours) });
    }
  }
}
