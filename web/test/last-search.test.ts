import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import { GetInboxResponseSchema } from "../src/gen/kozel/v1/lobby_pb";
import { inbox } from "../src/net/inbox";
import { ANY_GAME, lastSearch } from "../src/queue/search";
import { watchQueue } from "../src/queue/watch";

const myId = vi.hoisted(() => ({ value: "aliya" }));
vi.mock("../src/net/session", () => ({ myId }));
vi.mock("../src/ui/navigation", () => ({ path: signal("/") }));
vi.stubGlobal("document", { hidden: false });
vi.stubGlobal("addEventListener", () => undefined);

test("'Look again' repeats the search that the partner began, and only for the same player", () => {
  watchQueue();
  const queue = { variant: "sea", rated: true, pair: { id: "ours" }, startedByPartner: true };
  inbox.value = { ...create(GetInboxResponseSchema, { queue }), at: 1 };
  inbox.value = { ...create(GetInboxResponseSchema), at: 2 };
  expect(lastSearch()).toMatchObject({ variant: "sea", rated: true, pairId: "ours" });
  myId.value = "marat";
  expect(lastSearch()).toEqual(ANY_GAME);
});
