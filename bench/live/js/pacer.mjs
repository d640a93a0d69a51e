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

  constructor() {
    setInterval(() => this.#sendDue(), 1);
  }

  /** Moves a second. With "max", each table moves as soon as it can. */
  setRate(rate) {
    this.#gapMs = rate === "max" ? 0 : 1000 / rate;
    this.#nextDue = rate ? performance.now() : Number.POSITIVE_INFINITY;
  }

  /** `table.move(due)` returns false if it has, after all, no move to make. */
  offer(table) {
    if (this.#gapMs === 0) table.move(performance.now());
    else this.#waiting.add(table);
  }

  /** All four seats have a move. One that the server made by itself has no `due`. */
  arrived(due) {
    this.#tally.moves++;
    if (due) this.#tally.waits.push(performance.now() - due);
  }

  count(what) {
    this.#tally[what]++;
  }

  error(text) {
    if (this.#tally.errors++ === 0) this.#tally.first_error = text;
  }

  /** What has happened since the last call. */
  take() {
    const { waits, ...tally } = this.#tally;
    this.#tally = blank();
    const sorted = Float64Array.from(waits).sort();
    const at = (share) => sorted[Math.floor((sorted.length - 1) * share)] ?? 0;
    const behind = this.#gapMs ? Math.max(0, performance.now() - this.#nextDue) : 0;
    return { ...tally, p50_ms: at(0.5), p99_ms: at(0.99), worst_ms: Math.max(at(1), behind) };
  }

  #sendDue() {
    const now = performance.now();
    for (const table of this.#waiting) {
      if (this.#nextDue > now) return;
      this.#waiting.delete(table);
      if (table.move(this.#gapMs ? this.#nextDue : now)) this.#nextDue += this.#gapMs;
    }
  }
}

function blank() {
  return { moves: 0, matches: 0, errors: 0, first_error: "", waits: [] };
}
