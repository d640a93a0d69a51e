import type { VNode } from "preact";
import { expect, test, vi } from "vitest";
import { CallMe } from "../src/queue/CallMe";

const calls = vi.hoisted(() => ({ arePossible: false }));
vi.mock("../src/calls/useCallsPossible", () => ({ useCallsPossible: () => calls.arePossible }));
vi.mock("../src/messages/language", () => ({
  words: () => ({ pool: { stayHere: "stay", partnerToo: "partner" } }),
}));
vi.mock("preact/hooks", async (real) => ({
  ...(await real<object>()),
  useState: (first: unknown) => [first],
}));

function textsOf(node: unknown): string[] {
  if (Array.isArray(node)) return node.flatMap(textsOf);
  return typeof node === "string" ? [node] : node ? textsOf((node as VNode).props.children) : [];
}

test.each([
  [true, ["call me", "stay", "partner"]],
  [false, ["stay"]],
])("with calls possible: %s, a waiting pair is shown %j", (arePossible, texts) => {
  calls.arePossible = arePossible;
  expect(textsOf(CallMe({ tableId: "", call: undefined, label: "call me", withPartner: true }))).toEqual(
    texts,
  );
});
