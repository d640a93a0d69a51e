// Four guests who play one match after another on Kozel. The numbers are those of the fields in protos/.
import { randomBytes, randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { call, Socket } from "./kozel-api.mjs";
import { decode, repeated } from "./wire.mjs";

const [SHUFFLING, PLAYING, BETWEEN_ROUNDS, OVER] = [1, 2, 3, 4];
const VIEW = { version: 2, status: 10, hand: 13 };
const UPDATE = { version: 1, status: 8, hand: 10 };
const [MATCH_OVER, STALE] = [20, 40];
const CLOCK = { 1: 600, 2: 3600 };
// At full speed, tables finish faster than the lobby can seat them again. The rest wait here.
const STARTED_AT_ONCE = 32;
const toStart = [];
let starting = 0;

export class KozelTable {
  id = "";
  #seats = [];
  #commands = 0;
  #step = 0;
  #endedAt = 0;
  #started;
  #isBetweenMatches = false;

  constructor({ port, target, isPublic = false }, pacer) {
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

  move() {
    const mover = this.#seats[this.#seats[0].turn];
    if (!this.#isInStep() || mover.phase !== PLAYING) return false;
    this.#command(mover, { 2: mover.version, 3: decode(mover.hand)[2] });
    return true;
  }

  async #startMatch() {
    if (this.#isBetweenMatches) return;
    this.#isBetweenMatches = true;
    this.#endedAt = this.id ? performance.now() : 0;
    for (const seat of this.#seats) seat.socket.greetWith(undefined);
    if (starting++ >= STARTED_AT_ONCE) await new Promise((resolve) => toStart.push(resolve));
    // The first match is cut short at random, so that the tables are soon out of step with each other.
    const target = this.target ?? (this.id ? 101 : randomInt(25, 102));
    const ask = (method, seat, fields) =>
      call(this.port, `LobbyService/${method}`, seat.token, fields).then(
        (reply) => decode(reply[1]),
        async (error) => {
          this.pacer.error(error.message);
          await sleep(1000);
          return ask(method, seat, fields);
        },
      );
    const [host, ...others] = this.#seats;
    const wanted = {
      1: { 16: target },
      2: CLOCK,
      4: randomBytes(12).toString("hex"),
      6: +this.isPublic,
    };
    let table = await ask("OpenTable", host, wanted);
    this.id = `${table[1]}`;
    for (const seat of others) table = await ask("TakeSeat", seat, { 1: this.id, 2: seat.number });
    this.#step = 0;
    for (const seat of this.#seats) Object.assign(seat, { step: -1, phase: 0, readyAt: -1, rounds: 0 });
    // The last to sit down has been given a ticket, and the others ask for theirs.
    for (const seat of this.#seats) {
      let own = seat.number === 3 ? table : await ask("GetTable", seat, { 1: this.id });
      while (!own[8]) {
        this.pacer.error("a full table did not start at once");
        own = await sleep(1000).then(() => ask("GetTable", seat, { 1: this.id }));
      }
      seat.socket.greetWith({ 1: { 1: own[8] } });
    }
    this.#isBetweenMatches = false;
    starting--;
    toStart.shift()?.();
  }

  #hear(seat, bytes) {
    const { 1: view, 2: update, 6: error, 15: answer } = decode(bytes);
    const { 1: code, 2: reason } = decode(error ?? decode(answer)[2]);
    // The match ended while the socket was away; or the server has just made this knock by itself.
    if (error && code === MATCH_OVER) this.#startMatch();
    else if (code && code !== MATCH_OVER && code !== STALE) this.pacer.error(`${reason}`);
    if (!view && !update) return;
    const [fields, at] = view ? [decode(view), VIEW] : [decode(update), UPDATE];
    const status = decode(fields[at.status]);
    seat.version = fields[at.version];
    seat.hand = fields[at.hand] ?? seat.hand;
    seat.phase = status[1];
    seat.turn = status[3] ?? 0;
    const step = decode(seat.version)[2] ?? 0;
    if (view) {
      const hasBot = decode(repeated(view, 6)[seat.number])[2];
      seat.isHere = `${fields[1]}` === this.id && fields[12] === seat.number && !hasBot;
      seat.rounds = repeated(view, 8).length;
      if (seat.phase === BETWEEN_ROUNDS) seat.readyAt = -1;
      this.pacer.settled(this);
    } else if (fields[4]) seat.rounds = decode(fields[4])[1];
    else if (fields[5] && decode(fields[5])[3] > 2) this.pacer.error("the server moved for a player");
    if (!view && step === seat.step) return;
    seat.step = step;
    if (seat.readyAt !== step && (seat.phase === SHUFFLING || seat.phase === BETWEEN_ROUNDS)) {
      seat.readyAt = step;
      this.#command(seat, seat.phase === SHUFFLING ? { 4: randomBytes(16) } : { 5: seat.rounds });
    }
    if (this.#seats.every((other) => other.step >= step))
      this.#allHave(step, seat.phase, update && fields[5]);
  }

  #allHave(step, phase, isMove) {
    if (step > this.#step) {
      if (isMove) this.pacer.arrived(this);
      if (this.#step === 0 && this.#endedAt) this.pacer.turnedOver(performance.now() - this.#endedAt);
      this.#step = step;
      if (phase === OVER) this.#startMatch();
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
