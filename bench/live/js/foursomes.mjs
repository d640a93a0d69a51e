// The ways in which four guests get from one match to the next.
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { HomePage } from "./home-page.mjs";
import { Person } from "./person.mjs";
import { retry } from "./retry.mjs";
import { Seat } from "./seat.mjs";
import { TABLE, tableIn } from "./table-fields.mjs";
import { TablePage } from "./table-page.mjs";

const CLOCK = { 1: 600, 2: 3600 };
const [USUAL_TARGET, LONGEST_TARGET] = [101, 501];
// Between one tap and the next. With no pause, hints would merge as they do not for people.
const PAUSE_MS = 1000;

/** Emits "seat" with a seat's number and its Seat, and "trouble" with each refusal that a player is shown. */
class Foursome extends EventEmitter {
  tableId = "";
  people = [];
  #isPublic;

  constructor(isPublic) {
    super();
    this.#isPublic = isPublic;
  }

  async signIn() {
    this.people = await Promise.all([0, 1, 2, 3].map(() => Person.guest()));
  }

  async openTable(target) {
    const settings = { 1: { 16: target }, 2: CLOCK, 4: randomBytes(12).toString("hex"), 6: +this.#isPublic };
    this.tableId = `${(await this.ask(this.people[0], "OpenTable", settings))[TABLE.id]}`;
  }

  /** Fills a new table with the seven calls that any release needs, and returns the tickets. */
  async fillByCalls(target) {
    await this.openTable(target);
    let last;
    for (const number of [1, 2, 3])
      last = await this.ask(this.people[number], "TakeSeat", { 1: this.tableId, 2: number });
    const ticketOf = async (person, number) => {
      const fetch = () => this.ask(person, "GetTable", { 1: this.tableId });
      let table = number === 3 ? last : await fetch();
      while (!table[TABLE.ticket]) table = await sleep(PAUSE_MS).then(fetch);
      return table[TABLE.ticket];
    };
    return Promise.all(this.people.map(ticketOf));
  }

  /** Returns the fields of the answer's table. */
  async ask(person, method, fields) {
    const table = tableIn(await this.retryReporting(() => person.tap(`LobbyService/${method}`, fields)));
    person.noteTable(table);
    return table;
  }

  retryReporting(tap) {
    return retry(tap, (refusal) => {
      this.emit("trouble", refusal.message);
      return true;
    });
  }
}

/** Four programs that listen to nothing, show no page, and keep their sockets. */
export class ScriptFoursome extends Foursome {
  #seats = [];

  async startFirst() {
    await this.signIn();
    await this.startNext();
  }

  seeResult() {
    return Promise.all(this.#seats.map((seat) => seat.isClosed || once(seat, "over")));
  }

  async startNext() {
    const tickets = await this.fillByCalls(USUAL_TARGET);
    this.#seats = this.people.map((person, number) => new Seat(person, tickets[number]));
    for (const [number, seat] of this.#seats.entries()) this.emit("seat", number, seat);
  }
}

/** Four people in browsers. */
export class BrowserFoursome extends Foursome {
  #pages = [];

  /** Starts a long match as cheaply as can be: this is never measured. */
  async startFirst() {
    await this.signIn();
    await Promise.all(this.people.map((person) => person.arrive()));
    const tickets = await this.fillByCalls(LONGEST_TARGET);
    for (const [number, ticket] of tickets.entries()) this.#goToTable(number, ticket);
  }

  seeResult() {
    return Promise.all(this.#pages.map((page) => once(page, "finished")));
  }

  startNext(isRematch) {
    return isRematch ? this.#tapOneMore() : this.#followLink();
  }

  /** One opens a table from the first page. The others come to it in turn, without loading the site again. */
  async #followLink() {
    await sleep(PAUSE_MS);
    this.people[0].goTo(HomePage);
    await sleep(PAUSE_MS);
    await this.openTable(USUAL_TARGET);
    this.#goToTable(0);
    for (const number of [1, 2, 3]) {
      await sleep(PAUSE_MS);
      const page = this.#goToTable(number);
      await once(page, "waiting");
      await sleep(PAUSE_MS);
      await this.retryReporting(() => page.takeSeat(number));
    }
  }

  async #tapOneMore() {
    const finished = this.tableId;
    for (const [number, person] of this.people.entries()) {
      await sleep(PAUSE_MS);
      this.tableId = `${(await this.ask(person, "PlayAgain", { 1: finished }))[TABLE.id]}`;
      this.#goToTable(number);
    }
  }

  #goToTable(number, ticket) {
    this.#pages[number] = this.people[number].goTo(TablePage, this.tableId, ticket);
    return this.#pages[number].once("seat", (seat) => this.emit("seat", number, seat));
  }
}
