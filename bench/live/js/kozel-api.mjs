// Kozel's calls as the web client makes them, in binary.
import { Agent, request } from "node:http";
import { count, countBytes } from "./traffic.mjs";
import { decode, encode } from "./wire.mjs";

const TIMEOUT_MS = 15_000;
// All share its connections, as behind a proxy. It hangs up before the server would, so that no call meets a
// closing connection.
const agent = new Agent({ keepAlive: true, timeout: 2000 });

export let callsInFlight = 0;

/** `code` is an ErrorCode's number. A failure of the network is UNAVAILABLE, as in the web client. */
export class Refusal extends Error {
  static RATE_LIMITED = 85;
  static UNAVAILABLE = 88;

  constructor(method, { 1: code = Refusal.UNAVAILABLE, 2: reason, 7: waitSeconds = 0 }) {
    super(`${method}: ${reason}`);
    Object.assign(this, { code, waitSeconds });
    count("refusals", `${method} ${code}`);
  }

  get isTransient() {
    return this.code === Refusal.UNAVAILABLE || this.code === Refusal.RATE_LIMITED;
  }
}

/** Calls a method such as "LobbyService/GetTable". Resolves with the answer's bytes, or throws a Refusal. */
export function call(port, method, token, fields) {
  const headers = { "content-type": "application/proto" };
  if (token) headers.authorization = `Bearer ${token}`;
  const options = {
    host: "127.0.0.1",
    port,
    path: `/api/kozel.v1.${method}`,
    method: "POST",
    agent,
    headers,
  };
  count("calls", method);
  callsInFlight++;
  return new Promise((resolve, reject) => {
    const refuse = (error) => {
      clearTimeout(timer);
      reject(error);
    };
    const sent = request(options, (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("error", (error) => refuse({ 2: error.message }));
      response.on("end", () => {
        if (response.statusCode !== 200) return refuse(errorIn(Buffer.concat(chunks)));
        clearTimeout(timer);
        resolve(Buffer.concat(chunks));
      });
    });
    const timer = setTimeout(() => sent.destroy(new Error("no answer in time")), TIMEOUT_MS);
    sent.on("socket", countBytes).on("error", (error) => refuse({ 2: error.message }));
    sent.end(encode(fields));
  })
    .catch((error) => {
      throw new Refusal(method, error);
    })
    .finally(() => callsInFlight--);
}

function errorIn(body) {
  try {
    return decode(Buffer.from(JSON.parse(body).details[0].value, "base64"));
  } catch {
    return { 2: body };
  }
}
