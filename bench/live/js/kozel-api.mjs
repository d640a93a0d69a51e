// Kozel's public API as the web client uses it: binary calls, and sockets that come back by themselves.
import { Agent, request } from "node:http";
import WebSocket from "ws";
import { decode, encode } from "./wire.mjs";

// It hangs up before the server would, so that no call meets a closing connection.
const agent = new Agent({ keepAlive: true, timeout: 2000 });

export function call(port, method, token, fields) {
  const headers = { "content-type": "application/proto", authorization: `Bearer ${token}` };
  const options = {
    host: "127.0.0.1",
    port,
    path: `/api/kozel.v1.${method}`,
    method: "POST",
    agent,
    headers,
  };
  return new Promise((resolve, reject) => {
    request(options, (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("end", () => {
        const body = Buffer.concat(chunks);
        if (response.statusCode === 200) resolve(decode(body));
        else reject(new Error(`${method}: ${body}`));
      });
    })
      .on("error", reject)
      .end(encode(fields));
  });
}

export class Socket {
  #wire;
  #greeting;
  #failures = 0;

  constructor(port, token, hear, lost) {
    const connect = () => {
      this.#wire = new WebSocket(`ws://127.0.0.1:${port}/ws`, "kozel.v1", {
        perMessageDeflate: false,
        headers: { authorization: `Bearer ${token}` },
      });
      this.#wire.on("open", () => this.greetWith(this.#greeting));
      this.#wire.on("message", (data) => {
        this.#failures = 0;
        hear(data);
      });
      this.#wire.on("error", () => {});
      this.#wire.on("close", () => {
        lost();
        setTimeout(connect, Math.min(5000, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2));
      });
    };
    connect();
  }

  /** Sends the frame, if there is one, now and first thing on every later connection. */
  greetWith(frame) {
    this.#greeting = frame;
    if (frame) this.send(frame);
  }

  send(frame) {
    if (this.#wire.readyState === WebSocket.OPEN) this.#wire.send(encode(frame));
  }
}
