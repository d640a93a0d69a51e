import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { ClientFrameSchema, type ServerFrame, ServerFrameSchema } from "../gen/kozel/v1/socket_pb";
import type { Fault } from "./connect";
import { backoffMs } from "./retry";

const IDLE_TIMEOUT_MS = 15_000;
const PING_TIMEOUT_MS = 5000;
/** After these, reconnecting would change nothing, or would push out another of the player's sockets. */
const FATAL_CODES = [ErrorCode.NOT_SIGNED_IN, ErrorCode.TOO_MANY_SOCKETS];

type Body = MessageInitShape<typeof ClientFrameSchema>["body"];

interface Listener {
  /** Called when the socket opens or the page wakes. The listener sends its subscription here. */
  onConnect(): void;
  receive(frame: ServerFrame): void;
  /** Called when the server closes the socket for good. */
  refused?(fault: Fault): void;
  /**
   * Whether it plays or watches a match. No frame leaves one, so the socket is reopened when it stops
   * listening.
   */
  atTable?(): boolean;
}

/** A connection to /ws that reconnects for as long as it has a listener. */
class Socket {
  /** True from the loss of a connection until the next one receives a frame. */
  readonly lost = signal(false);
  /** Why the server closed it for good. `renew` or a new listener connects again. */
  readonly refusal = signal<Fault>();
  private readonly listeners = new Set<Listener>();
  private running = false;
  private webSocket?: WebSocket;
  private failures = 0;
  private pinged = false;
  /** The idle timeout while connected, and the reconnect delay while not. */
  private timer?: ReturnType<typeof setTimeout>;

  get isOpen(): boolean {
    return this.webSocket?.readyState === WebSocket.OPEN;
  }

  /** Adds a listener, connecting if need be. Returns the function that removes it. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    if (!this.running) this.renew();
    else if (this.isOpen) listener.onConnect();
    return () => {
      if (!this.listeners.delete(listener)) return;
      if (listener.atTable?.() && this.webSocket) this.renew();
      // One listener often leaves just before the next one comes.
      queueMicrotask(() => this.listeners.size === 0 && this.close());
    };
  }

  /** Reconnects, with the browser's current session. */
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
    if (this.isOpen) this.webSocket?.send(toBinary(ClientFrameSchema, create(ClientFrameSchema, { body })));
  }

  /** Sends a ping, and reconnects if no frame follows. */
  ping(): void {
    if (this.pinged || !this.isOpen) return;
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
    else if (this.isOpen) {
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

/** The one socket that the whole page shares. */
export const socket = new Socket();
