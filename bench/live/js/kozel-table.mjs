// Four guests who play one match after another on Kozel. The numbers are those of the fields in protos/.
import { randomBytes } from "node:crypto";
import { call, Socket } from "./kozel-api.mjs";
import { decode } from "./wire.mjs";

const [SHUFFLING, PLAYING, BETWEEN_ROUNDS, OVER] = [1, 2, 3, 4];
const VIEW = { version: 2, status: 10, hand: 13 };
const UPDATE = { version: 1, status: 8, hand: 10 };
// Refusals of a knock that the server had just made by itself: MATCH_OVER and STALE.
const OVERTAKEN = [20, 40];
const CLOCK = { 1: 600, 2: 3600 };

export class KozelTable {
  id = "";
  #seats = [];
  #commands = 0;
  #step = 0;
  #due = 0;
  #started;

  constructor({ port, target = 101, isPublic = false }, pacer) {
    Object.assign(this, { port, target, isPublic, pacer });
  }

  async open() {
    for (let number = 0; number < 4; number++) {
      const token = `${(await call(this.port, "AccountService/SignInAsGuest", "", { 1: "Player" }))[2]}`;
      const seat = { number, token, step: -1, isHere: false };
      const lost = () => {
        seat.isHere = false;
        this.pacer.error("a socket closed");
      };
      seat.socket = new Socket(this.port, token, (frame) => this.#hear(seat, frame), lost);
      this.#seats.push(seat);
    }
    const started = new Promise((resolve) => {
      this.#started = resolve;
    });
    await this.#startMatch();
    await started;
  }

  /** Those who have a view of the table from their own seat, which no bot holds. */
  get seated() {
    return this.#seats.filter((seat) => seat.isHere).length;
  }

  move(due) {
    const mover = this.#seats[this.#seats[0].turn];
    if (!this.#isInStep() || mover.phase !== PLAYING || this.#due) return false;
    this.#due = due;
    this.#command(mover, { 2: mover.version, 3: decode(mover.hand)[2] });
    return true;
  }

  async #startMatch() {
    const ask = async (method, seat, fields) =>
      decode((await call(this.port, `LobbyService/${method}`, seat.token, fields))[1]);
    const [host, ...others] = this.#seats;
    let table = await ask("OpenTable", host, { 1: { 16: this.target }, 2: CLOCK, 6: +this.isPublic });
    this.id = `${table[1]}`;
    for (const seat of others) table = await ask("TakeSeat", seat, { 1: this.id, 2: seat.number });
    this.#step = 0;
    for (const seat of this.#seats) Object.assign(seat, { step: -1, phase: 0, readyAt: -1, rounds: 0 });
    // The last to sit down has been given a ticket, and the others ask for theirs.
    for (const seat of this.#seats) {
      const own = seat.number === 3 ? table : await ask("GetTable", seat, { 1: this.id });
      seat.socket.greetWith({ 1: { 1: own[8] } });
    }
  }

  #hear(seat, bytes) {
    const { 1: view, 2: update, 6: error, 15: answer } = decode(bytes, true);
    const refusal = error ?? decode(answer)[2];
    if (refusal && !(answer && OVERTAKEN.includes(decode(refusal)[1]))) this.pacer.error(`${decode(refusal)[2]}`);
    if (!view && !update) return;
    const [fields, at] = view ? [decode(view), VIEW] : [decode(update), UPDATE];
    const status = decode(fields[at.status]);
    seat.version = fields[at.version];
    seat.hand = fields[at.hand] ?? seat.hand;
    seat.phase = status[1];
    seat.turn = status[3] ?? 0;
    const step = decode(seat.version)[2] ?? 0;
    if (view) {
      seat.isHere = `${fields[1]}` === this.id && fields[12] === seat.number;
      this.#due = 0;
    } else if (fields[4]) seat.rounds = decode(fields[4])[1];
    else if (fields[5] && decode(fields[5])[3] > 2) this.pacer.error("the server moved for a player");
    if (!view && step === seat.step) return;
    seat.step = step;
    if (seat.readyAt !== step && (seat.phase === SHUFFLING || seat.phase === BETWEEN_ROUNDS)) {
      seat.readyAt = step;
      this.#command(seat, seat.phase === SHUFFLING ? { 4: randomBytes(16) } : { 5: seat.rounds });
    }
    if (this.#seats.every((other) => other.step >= step)) this.#allHave(step, seat.phase, update && fields[5]);
  }

  #allHave(step, phase, isMove) {
    if (step > this.#step) {
      if (isMove) this.pacer.arrived(this.#due);
      this.#step = step;
      this.#due = 0;
      if (phase === OVER) {
        this.pacer.count("matches");
        this.#startMatch().catch((error) => this.pacer.error(error.message));
      }
    }
    if (phase === PLAYING) {
      this.#started();
      this.pacer.offer(this);
    }
  }

  #isInStep() {
    return this.#seats.every((seat) => seat.isHere && seat.step === this.#step);
  }

  #command(seat, fields) {
    // As long as the web client's ids.
    seat.socket.send({ 2: { 1: `${++this.#commands}`.padStart(24, "0"), ...fields } });
  }
}
