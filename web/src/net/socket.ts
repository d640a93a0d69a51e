import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { ClientFrameSchema, type ServerFrame, ServerFrameSchema } from "../gen/kozel/v1/socket_pb";
import type { Fault } from "./connect";
import { backoffMs } from "./retry";

const IDLE_TIMEOUT_MS = 15_000;
const PING_TIMEOUT_MS = 5000;
/** Coming back by ourselves would change nothing, or would push out another of the player's sockets. */
const FATAL_CODES = [ErrorCode.NOT_SIGNED_IN, ErrorCode.TOO_MANY_SOCKETS];

type Body = MessageInitShape<typeof ClientFrameSchema>["body"];

interface Listener {
  /** The socket is new, or the page has slept and may have missed something: say what to listen to. */
  onConnect(): void;
  receive(frame: ServerFrame): void;
  /** The socket is closed, and will not come back by itself. */
  refused?(fault: Fault): void;
  /** It joins or watches a table. No frame undoes that, so the others get a new socket when it goes. */
  atTable?: boolean;
}

/** A connection to /ws that comes back by itself for as long as anything listens to it. */
class Socket {
  /** It was lost, and has not been heard from since. */
  readonly lost = signal(false);
  /** Why it will not come back until `renew` is called, or something new listens. */
  readonly refusal = signal<Fault>();
  private readonly listeners = new Set<Listener>();
  private running = false;
  private webSocket?: WebSocket;
  private failures = 0;
  private pinged = false;
  /** While there is a wire, the time to give it up; while there is none, the time to try again. */
  private timer?: ReturnType<typeof setTimeout>;

  /** Returns the way to stop listening. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    if (!this.running) this.renew();
    else if (this.webSocket?.readyState === WebSocket.OPEN) listener.onConnect();
    return () => {
      if (!this.listeners.delete(listener)) return;
      if (listener.atTable && this.webSocket) this.renew();
      // One listener often leaves just before the next one comes.
      queueMicrotask(() => this.listeners.size === 0 && this.close());
    };
  }

  /** Starts afresh, with the session that the browser has now. */
  renew = (): void => {
    this.close();
    this.refusal.value = undefined;
    if (this.listeners.size === 0) return;
    this.running = true;
    addEventListener("online", this.connect);
    addEventListener("offline", this.reconnectLater);
    document.addEventListener("visibilitychange", this.wake);
    document.addEventListener("resume", this.wake);
    // Not at once, so that several reasons to renew make one new socket.
    this.after(0, this.connect);
  };

  /** Frames sent while there is no connection are dropped: `onConnect` is the time to send them again. */
  send(body: Body): void {
    if (this.webSocket?.readyState !== WebSocket.OPEN) return;
    this.webSocket.send(toBinary(ClientFrameSchema, create(ClientFrameSchema, { body })));
  }

  /** Asks for a sign of life, and starts afresh if none comes. */
  ping(): void {
    if (this.pinged || this.webSocket?.readyState !== WebSocket.OPEN) return;
    this.pinged = true;
    this.send({ case: "ping", value: {} });
    this.after(PING_TIMEOUT_MS, this.reconnectLater);
  }

  private close(): void {
    this.running = false;
    removeEventListener("online", this.connect);
    removeEventListener("offline", this.reconnectLater);
    document.removeEventListener("visibilitychange", this.wake);
    document.removeEventListener("resume", this.wake);
    this.disconnect();
    this.lost.value = false;
  }

  private connect = (): void => {
    this.disconnect();
    const webSocket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`, "kozel.v1");
    webSocket.binaryType = "arraybuffer";
    webSocket.onopen = this.onConnect;
    webSocket.onmessage = ({ data }) => this.handleFrame(fromBinary(ServerFrameSchema, new Uint8Array(data)));
    webSocket.onclose = this.reconnectLater;
    this.webSocket = webSocket;
    this.after(IDLE_TIMEOUT_MS, this.reconnectLater);
  };

  private onConnect = (): void => {
    for (const listener of [...this.listeners]) listener.onConnect();
  };

  private handleFrame(frame: ServerFrame): void {
    if (frame.body.case === "error" && FATAL_CODES.includes(frame.body.value.code)) {
      this.close();
      this.refusal.value = frame.body.value;
      for (const listener of [...this.listeners]) listener.refused?.(frame.body.value);
      return;
    }
    if (frame.body.case !== "error") {
      this.failures = 0;
      this.lost.value = false;
    }
    this.pinged = false;
    this.after(IDLE_TIMEOUT_MS, this.reconnectLater);
    for (const listener of [...this.listeners]) listener.receive(frame);
  }

  private reconnectLater = (): void => {
    this.disconnect();
    this.lost.value = true;
    this.after(backoffMs(this.failures++), this.connect);
  };

  private wake = ({ type }: Event): void => {
    if (type === "visibilitychange" && document.hidden) return;
    if (!this.webSocket) this.connect();
    else if (this.webSocket.readyState === WebSocket.OPEN) {
      this.onConnect();
      this.ping();
    }
  };

  private disconnect(): void {
    clearTimeout(this.timer);
    this.pinged = false;
    if (!this.webSocket) return;
    this.webSocket.onopen = this.webSocket.onmessage = this.webSocket.onclose = null;
    this.webSocket.close();
    this.webSocket = undefined;
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}

/** The page's only one. */
export const socket = new Socket();
