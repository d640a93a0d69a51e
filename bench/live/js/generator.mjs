// The load generator for matches: tables that play, and people who look on.
import { setTimeout as sleep } from "node:timers/promises";
import { eachLimit } from "./each-limit.mjs";
import { callsInFlight } from "./kozel-api.mjs";
import { KozelTable } from "./kozel-table.mjs";
import { server, takeOrders } from "./orders.mjs";
import { Pacer } from "./pacer.mjs";
import { BoardgameTable, ColyseusTable } from "./peer-tables.mjs";
import { Person } from "./person.mjs";
import { Resource } from "./resource.mjs";
import { trafficOrders } from "./traffic.mjs";

const [OPENED_AT_ONCE, STAGGERED_AT_ONCE, ARRIVING_AT_ONCE] = [16, 250, 100];
const MOST_CALLS_AT_ONCE = 32;
const Table = { kozel: KozelTable, colyseus: ColyseusTable, boardgameio: BoardgameTable }[server.kind];
const pacer = new Pacer(() => callsInFlight > MOST_CALLS_AT_ONCE);
const tables = [];

function addSpectator() {
  const { socket } = new Person();
  return new Promise((resolve) =>
    socket.listen({
      greet: () => socket.send({ 5: { 1: tables[0].id } }),
      receive: ({ 1: view }) => view && resolve(),
      lost: () => pacer.error("a spectator's socket closed"),
    }),
  );
}

await takeOrders({
  ...trafficOrders,
  /** With a `horizon`, matches end at their steady rate for that many moves a table. Without, none ends. */
  async open({ count, horizon, ...options }) {
    const added = Array.from(
      { length: count },
      () => new Table({ port: server.ports[0], ...options }, pacer),
    );
    tables.push(...added);
    Resource.isPaused = true;
    await eachLimit(added, OPENED_AT_ONCE, (table) => table.open());
    if (horizon !== undefined) await eachLimit(added, STAGGERED_AT_ONCE, (table) => table.stagger(horizon));
    Resource.isPaused = false;
  },
  /** So many tables end their matches and start the next. They begin one after another, over `seconds`. */
  turnOver: ({ count, seconds, isRematch }) =>
    eachLimit(tables.slice(0, count), count, async (table, index) => {
      await sleep((index / count) * seconds * 1000);
      await table.resignAndStartNext(isRematch);
    }),
  pace: ({ rate, atOnce }) => pacer.setRate(rate, atOnce),
  take: () => pacer.take(),
  takeErrors: () => pacer.takeErrors(),
  seated: () => tables.reduce((sum, table) => sum + table.seated, 0),
  watch: ({ count }) => eachLimit(Array(count), ARRIVING_AT_ONCE, addSpectator),
});
