import { OldTablePage } from "./old-table-page.mjs";
import { isOldClient } from "./orders.mjs";
import { Page } from "./page.mjs";
import { Seat } from "./seat.mjs";
import { FINISHED, STARTING, TABLE, tableIn } from "./table-fields.mjs";
import { decode } from "./wire.mjs";

const [AFTER_HINT_MS, SOON_MS, POLL_MS, POOL_POLL_MS] = [200, 1000, 10_000, 3000];
const FIRST_POOL_ASK_MS = 10_000;

/**
 * The page at a table's link, for one of its players: the waiting room, the match, and its result.
 *
 * Emits "waiting" when the waiting room shows, "seat" with the Seat, and "finished" when the lobby has
 * the result.
 */
class TodaysTablePage extends Page {
  seat;
  #id;
  #shown;
  /** Follows the table before the match, and again after it. */
  #following;
  #request;
  #timer;
  #isOver = false;
  #talk;
  #pool;

  /** A ticket that the browser has kept spares it the lobby. */
  constructor(person, id, ticket) {
    super(person);
    this.#id = id;
    this.onClose(() => this.#cancelFetch());
    if (ticket) this.#join(ticket);
    else this.#follow(person.ownTables.get(id));
  }

  async takeSeat(seat) {
    let table;
    try {
      table = tableIn(await this.person.tap("LobbyService/TakeSeat", { 1: this.#id, 2: seat }));
    } finally {
      if (!this.seat && !this.isClosed) this.#update(table);
    }
  }

  #follow(known) {
    this.#following = this.part();
    this.#following.listen({
      greet: () => this.person.socket.send({ 3: { 1: this.#id } }),
      receive: ({ 4: changed }) => {
        const { 1: id, 2: table } = decode(changed);
        if (changed && `${id}` === this.#id) this.#update(table && decode(table));
      },
    });
    if (known) this.#show(known);
    else this.#fetchAfter(this.person.socket.isOpen ? SOON_MS : 0);
  }

  /** Takes a table that a frame or an answer has brought, or with none fetches it. */
  #update(table) {
    if (this.#isOver) this.#showResult(table);
    else if (table && table[TABLE.state] !== FINISHED) this.#show(table);
    else this.#fetchAfter(this.#shown ? AFTER_HINT_MS : 0);
  }

  #show(given) {
    const isFirst = !this.#shown;
    const table = this.#shown?.[TABLE.revision] > (given[TABLE.revision] ?? 0) ? this.#shown : given;
    this.#shown = table;
    if (table[TABLE.ticket]) return this.#join(table[TABLE.ticket]);
    this.#fetchAfter(table[TABLE.state] === STARTING ? SOON_MS : POLL_MS);
    const isSeated = table[TABLE.ownSeat] !== undefined;
    if (isSeated) this.#showTalk();
    if (isSeated && table[TABLE.state] !== STARTING) this.#showPool(table);
    if (!isFirst) return;
    if (!table[TABLE.tournament]) this.#following.showMyPeople();
    // In a tournament, coming to the table is sitting down. A refusal is counted where it is made.
    if (table[TABLE.tournament] && !isSeated) this.takeSeat(0).catch(() => {});
    queueMicrotask(() => this.emit("waiting"));
  }

  #join(ticket) {
    this.#cancelFetch();
    this.#following?.close();
    this.seat = new Seat(this.person, ticket);
    this.onClose(() => this.seat.close());
    this.seat.once("view", () => this.#showTalk());
    this.seat.once("over", () => {
      this.#isOver = true;
      this.#follow();
    });
    // The ticket may have been at hand, so that the caller is not listening yet.
    queueMicrotask(() => this.emit("seat", this.seat));
  }

  #showResult(table) {
    if (table?.[TABLE.state] !== FINISHED) return this.#fetchAfter(SOON_MS);
    this.#cancelFetch();
    this.emit("finished");
  }

  /** Nobody here says anything, so remarks are fetched only after a gap in which one might have been missed. */
  #showTalk() {
    if (this.#talk) return;
    this.#talk = this.part();
    let isAwake = false;
    const wake = () => {
      const load = () => this.person.call("TalkService/ListRemarks", { 1: this.#id });
      if (!isAwake) this.#talk.keepFresh(load, { onHint: true });
      isAwake = true;
    };
    let wasLost = false;
    this.#talk.listen({ lost: () => (wasLost = true), receive: ({ 7: hint }) => hint && wasLost && wake() });
    if (!this.#shown && !this.person.ownTables.has(this.#id)) wake();
  }

  /** A public table's waiting room says who could fill it. */
  #showPool(table) {
    if (this.#pool || !table[TABLE.public] || table[TABLE.tournament]) return;
    const load = () => this.person.call("PoolService/GetTablePool", { 1: this.#id });
    const following = this.#following;
    this.#pool = setTimeout(() => following.keepFresh(load, { pollMs: POOL_POLL_MS }), FIRST_POOL_ASK_MS);
    following.onClose(() => clearTimeout(this.#pool));
  }

  #fetchAfter(ms) {
    this.#cancelFetch();
    this.#timer = setTimeout(() => {
      const request = new Page(this.person);
      this.#request = request;
      request.keepFresh(async () => {
        const table = tableIn(await this.person.call("LobbyService/GetTable", { 1: this.#id }));
        if (request.isClosed) return;
        if (this.#isOver) this.#showResult(table);
        else this.#show(table);
      });
    }, ms);
  }

  #cancelFetch() {
    clearTimeout(this.#timer);
    this.#request?.close();
  }
}

export const TablePage = isOldClient ? OldTablePage : TodaysTablePage;
