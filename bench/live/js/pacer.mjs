/**
 * Decides when moves are made, and times them.
 *
 * Moves fall due at an even rate whatever the server does. Each goes to the table that has waited longest; if
 * none can move, it waits, and its latency still counts from when it was due.
 */
export class Pacer {
  #waiting = new Set();
  #gapMs = Number.POSITIVE_INFINITY;
  #nextDue = Number.POSITIVE_INFINITY;
  #tally = blank();
  /** When each move that is on its way was due, by table. */
  #inFlight = new Map();
  #errors = { errors: 0, first_error: "" };
  #mostInFlight = Number.POSITIVE_INFINITY;
  #isBehind;
  #timer;

  /** At full speed no move is sent while `isBehind()`, so that moves do not outrun their matches' calls. */
  constructor(isBehind) {
    this.#isBehind = isBehind;
  }

  /** Moves a second. With "max", tables move as soon as they can, but only `atOnce` of them. */
  setRate(rate, atOnce) {
    this.#gapMs = rate === "max" ? 0 : 1000 / rate;
    this.#nextDue = rate ? performance.now() : Number.POSITIVE_INFINITY;
    this.#mostInFlight = atOnce ?? Number.POSITIVE_INFINITY;
    clearInterval(this.#timer);
    if (rate) this.#timer = setInterval(() => this.#sendDue(), 1);
  }

  /** `table.move()` returns false if it has, after all, no move to make. */
  offer(table) {
    this.#waiting.add(table);
    if (this.#gapMs === 0) this.#sendDue();
  }

  /** All four seats have a move, which the server may have made by itself. */
  arrived(table) {
    this.#tally.moves++;
    this.settled(table);
  }

  /** The table's move has come, or a whole view in its place. */
  settled(table) {
    const due = this.#inFlight.get(table);
    if (this.#inFlight.delete(table)) this.#tally.waits.push(performance.now() - due);
  }

  /** The table's match has ended, and the lobby has its result. */
  matchEnded() {
    this.#tally.matches++;
  }

  error(text) {
    if (this.#errors.errors++ === 0) this.#errors.first_error = text;
  }

  /** What has happened since the last call. */
  take() {
    const { sent, moves, waits, matches } = this.#tally;
    const now = performance.now();
    this.#tally = blank();
    // What is still unanswered, or still unsent, has waited too.
    for (const due of this.#inFlight.values()) waits.push(now - due);
    for (let due = this.#nextDue; this.#gapMs && due < now; due += this.#gapMs) waits.push(now - due);
    const [p50_ms, p99_ms, worst_ms] = quantiles(waits, [0.5, 0.99, 1]);
    return { sent, moves, matches, p50_ms, p99_ms, worst_ms };
  }

  takeErrors() {
    const taken = this.#errors;
    this.#errors = { errors: 0, first_error: "" };
    return taken;
  }

  #sendDue() {
    const now = performance.now();
    for (const table of this.#waiting) {
      if (this.#nextDue > now) return;
      if (!this.#gapMs && (this.#inFlight.size >= this.#mostInFlight || this.#isBehind())) return;
      this.#waiting.delete(table);
      if (this.#send(table, this.#gapMs ? this.#nextDue : now)) this.#nextDue += this.#gapMs;
    }
  }

  #send(table, due) {
    const isSent = !this.#inFlight.has(table) && table.move();
    if (!isSent) return false;
    this.#inFlight.set(table, due);
    this.#tally.sent++;
    return true;
  }
}

function blank() {
  return { sent: 0, moves: 0, waits: [], matches: 0 };
}

function quantiles(figures, shares) {
  const sorted = Float64Array.from(figures).sort();
  return shares.map((share) => sorted[Math.floor((sorted.length - 1) * share)] ?? 0);
}
