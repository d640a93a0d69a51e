// Four seats that play endless rounds on a rival server.
import { Client } from "@colyseus/sdk";
import { io } from "socket.io-client";
import { choose } from "./peers/rules.mjs";

let tablesOpened = 0;

class PeerTable {
  #hands = [];
  #state = { seq: 0 };
  #seen = new Set();

  constructor({ port }, pacer) {
    this.port = port;
    this.pacer = pacer;
  }

  get seated() {
    return this.#hands.length;
  }

  move() {
    const { turn, ends, seq } = this.#state;
    const move = choose(this.#hands[turn], ends);
    this.#hands[turn] = this.#hands[turn].filter((tile) => tile !== move.tile);
    this.#state = { seq: seq + 1 };
    this.send(turn, { ...move, seq });
    return true;
  }

  hear(seat, state) {
    if (state.error) return this.pacer.error(state.error);
    if (state.seq !== this.#state.seq) return;
    if (state.hand?.length) this.#hands[seat] = state.hand;
    if (this.#seen.add(seat).size < 4) return;
    this.#seen.clear();
    this.#state = state;
    if (state.seq) this.pacer.arrived(this);
    this.pacer.offer(this);
  }
}

export class ColyseusTable extends PeerTable {
  #rooms = [];

  async open() {
    const client = new Client(`ws://127.0.0.1:${this.port}`);
    for (let seat = 0; seat < 4; seat++) {
      const room = await (seat
        ? client.joinById(this.#rooms[0].roomId, { seat })
        : client.create("msg", { seat }));
      this.#rooms.push(room);
      room.onMessage("u", (state) => this.hear(seat, state));
      room.send("hello");
    }
  }

  send(seat, move) {
    this.#rooms[seat].send("play", move);
  }
}

/** It speaks the server's socket.io messages, since the full client would slow the generator. */
export class BoardgameTable extends PeerTable {
  #match = `match-${++tablesOpened}`;
  #seats = [];

  async open() {
    for (let number = 0; number < 4; number++) {
      const options = { transports: ["websocket"], forceNew: true, reconnection: false };
      const seat = { socket: io(`http://127.0.0.1:${this.port}/dominoes`, options) };
      this.#seats.push(seat);
      const hear = (state) => {
        seat.stateId = state._stateID;
        this.hear(number, state.G);
      };
      seat.socket.on("update", (_, state) => hear(state));
      const { state } = await new Promise((resolve, reject) => {
        seat.socket.on("connect_error", reject).on("sync", (_, synced) => resolve(synced));
        seat.socket.emit("sync", this.#match, `${number}`, undefined, 4);
      });
      hear(state);
    }
  }

  send(number, move) {
    const { socket, stateId } = this.#seats[number];
    const action = { type: "MAKE_MOVE", payload: { type: "play", args: [move], playerID: `${number}` } };
    socket.emit("update", action, stateId, this.#match, `${number}`);
  }
}
