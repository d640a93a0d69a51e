import { expect, test, vi } from "vitest";
import { invalidate } from "../src/net/topics";
import { Conversation } from "../src/talk/conversation";

const { listeners, listRemarks } = vi.hoisted(() => ({
  listeners: [] as { onConnect(): void }[],
  listRemarks: vi.fn(async () => ({ remarks: [] })),
}));
vi.mock("../src/net/api", () => ({ talk: { listRemarks } }));
vi.mock("../src/net/inbox", () => ({}));
vi.mock("../src/net/session", () => ({}));
vi.mock("../src/device/storage", () => ({ readStored: () => undefined, tableKey: () => "" }));
vi.mock("../src/net/socket", () => ({
  socket: {
    listen(listener: { onConnect(): void }) {
      listeners.push(listener);
      listener.onConnect();
      return () => {};
    },
  },
}));

test("a silent table's remarks are fetched only at the hint that follows a reconnect", () => {
  const stop = new Conversation("table").follow(true);
  invalidate("talk");
  for (const listener of listeners) listener.onConnect();
  expect(listRemarks).not.toHaveBeenCalled();
  invalidate("talk");
  expect(listRemarks).toHaveBeenCalledOnce();
  stop();
});
